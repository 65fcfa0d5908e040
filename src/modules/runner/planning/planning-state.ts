import { distinctDocuments } from '../../artifacts/index.js';
import type { TokenUsage } from '../../models/index.js';
import {
  addSpend,
  budgetStatus,
  priceOf,
  priceOfSearch,
  type Release,
  type Spend,
} from '../../policy/index.js';
import type { JournalEntry, RecalledNote } from '../../tools/index.js';
import type { Run } from '../run.js';
import type { EvidencePool } from './evidence-pool.js';

export function stepLimit(run: Run, release: Release): number {
  return Math.min(run.task.request.limits.maxSteps, release.bundle.budgets.maxSteps);
}

/** The state of one run's planning loop: its journal entry, its evidence and its budget. */
export class PlanningState {
  notes: RecalledNote[] = [];
  /** Whether the budget is nearly spent. */
  lowOnBudget = false;
  private maxSteps: number;

  constructor(
    readonly run: Run,
    readonly release: Release,
    readonly pool: EvidencePool,
    public entry: JournalEntry,
  ) {
    this.maxSteps = stepLimit(run, release);
    run.completedSteps = entry.spend.steps;
  }

  get stepsLeft(): number {
    return this.maxSteps - this.entry.spend.steps;
  }

  /** Saved notes, and what a reviewer asked for. */
  get guidance(): string[] {
    const comment = this.entry.review?.comment;
    return [
      ...this.notes.map(({ text }) => text),
      ...(comment ? [`A reviewer wrote: ${comment}`] : []),
    ];
  }

  /** The entry as it is to be journaled, with all that the run has been shown so far. */
  snapshot(): JournalEntry {
    const { passages } = this.pool.evidence;
    return {
      ...this.entry,
      ...(this.run.rewrites?.length && { rewrites: this.run.rewrites }),
      passages: passages.map(
        ({ document: { scope, documentId, documentVersion }, chunkId, span }) => {
          return { scope, documentId, documentVersion, chunkId, span };
        },
      ),
      shownDocuments: distinctDocuments([
        ...this.entry.shownDocuments,
        ...passages.map(({ document }) => document),
        ...this.notes.flatMap(({ documents }) => documents),
      ]),
    };
  }

  chargeSearches(): void {
    for (const usage of this.run.unchargedSearches.splice(0)) {
      this.run.usage.inputTokens += usage.tokens;
      this.run.usage.outputTokens += usage.outputTokens ?? 0;
      this.spend(priceOfSearch(usage, this.release.bundle.prices));
    }
  }

  /**
   * Called before each step. Returns the code of the budget that is exhausted, if any, and cuts the
   * remaining steps when one is low.
   */
  checkBudget(): string | undefined {
    const { budgets, degradation } = this.release.bundle;
    this.chargeSearches();
    const standing = budgetStatus(this.entry.spend, { ...budgets, maxSteps: this.maxSteps });
    if (standing.level === 'spent') return `${standing.budget}_BUDGET_SPENT`;
    if (standing.level === 'nearly-spent' && !this.lowOnBudget) {
      this.lowOnBudget = true;
      this.maxSteps = Math.min(this.maxSteps, this.entry.spend.steps + degradation.reducedSteps);
      this.run.degrade('BUDGET_NEARLY_SPENT');
    }
    return undefined;
  }

  spend(more: Partial<Spend>): void {
    this.entry = { ...this.entry, spend: addSpend(this.entry.spend, more) };
    this.run.completedSteps = this.entry.spend.steps;
    this.run.usage.cost += more.cost ?? 0;
  }

  spendTokens(usage: TokenUsage): void {
    this.run.usage.inputTokens += usage.inputTokens;
    this.run.usage.outputTokens += usage.outputTokens;
    this.spend(priceOf(usage, this.release.bundle.prices));
  }

  async spendTimeOn<T>(work: () => Promise<T>): Promise<T> {
    const startedAt = performance.now();
    try {
      return await work();
    } finally {
      this.spend({ timeMs: performance.now() - startedAt });
    }
  }
}
