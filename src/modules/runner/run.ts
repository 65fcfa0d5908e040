import { faultPoint } from '../../common/fault-points.js';
import { inSpan } from '../../common/tracing.js';
import { distinctDocuments } from '../artifacts/index.js';
import type { DocumentRef } from '../corpus/index.js';
import { type Judge, RULES_ONLY } from '../grounding/index.js';
import type { SearchUsage } from '../policy/index.js';
import type { Evidence } from '../retrieval/index.js';
import type { RunRecord, Stage, Task, TraceEntry } from '../tasks/index.js';
import { describeDegradation } from './degradations.js';
import { environmentOf, type RunEnvironment } from './run-environment.js';
import { type TransientFault, RunInterrupted } from './run-failure.js';

/** A stage gets an event only once it has lasted this long, since each event costs a commit. */
const STAGE_NOTICE_MS = 200;

export type ClaimedTask = Task & { runId: string };

/** Resolves to the task at its new version, or to nothing if the run no longer holds it. */
type StageReporter = (run: Run, stage: Stage) => Promise<Task | undefined>;

/** One attempt at a task, as its worker knows it. */
export class Run {
  readonly environment: RunEnvironment;
  completedSteps: number;
  readonly usage = { inputTokens: 0, outputTokens: 0, cost: 0 };
  /** Model usage by searches that has not yet been charged to the budget. */
  readonly unchargedSearches: SearchUsage[] = [];
  /** A model's rewrites of the question, from this run or an earlier one. */
  rewrites: string[] | undefined;
  /** The models that judge support, once the run has loaded its release. */
  judge: Judge = RULES_ONLY;
  /** Maps each degradation code to the sentence that the report shows for it. */
  readonly degradations = new Map<string, string>();
  private readonly trace: TraceEntry[] = [];
  private readonly shown: DocumentRef[] = [];
  private readonly interruption = new AbortController();
  private stageTimer: NodeJS.Timeout | undefined;
  private reporting = Promise.resolve();

  constructor(
    public task: ClaimedTask,
    private readonly reportStage: StageReporter,
  ) {
    this.environment = environmentOf(task);
    this.completedSteps = task.completedSteps;
  }

  /** Aborts on a cancel, a lost lease, the deadline or a shutdown, with a `RunInterrupted`. */
  get signal(): AbortSignal {
    return this.interruption.signal;
  }

  get record(): RunRecord {
    const shownDocuments = distinctDocuments(this.shown);
    return {
      trace: this.trace,
      shownDocuments,
      degradations: [...this.degradations.keys()],
      ...this.usage,
    };
  }

  interrupt(fault: TransientFault): void {
    if (!this.signal.aborted) this.interruption.abort(new RunInterrupted(fault));
  }

  /** Makes `work` a span, a timed entry in the trace, and the fault point `run.<name>`. */
  async step<T>(name: string, stage: Stage | null, work: () => T | Promise<T>): Promise<T> {
    if (stage) this.enter(stage);
    await faultPoint(`run.${name}`, this.task.request.question);
    this.signal.throwIfAborted();
    const entry: TraceEntry = { step: name };
    this.trace.push(entry);
    const startedAt = performance.now();
    try {
      return await inSpan(
        name,
        { 'footnote.task_id': this.task.id, 'footnote.run_id': this.task.runId },
        work,
      );
    } finally {
      entry.ms = Math.round((performance.now() - startedAt) * 100) / 100;
    }
  }

  addToTrace(entry: TraceEntry): void {
    this.trace.push(entry);
  }

  degrade(code: string, sentence = describeDegradation(code)): void {
    if (!this.degradations.has(code)) this.addToTrace({ step: 'degraded', code });
    this.degradations.set(code, sentence);
  }

  recordShownDocuments(documents: DocumentRef[]): void {
    this.shown.push(...documents);
  }

  /** Records what a search found and packed. Call it for everything that the planner is shown. */
  recordEvidence({ mode, candidates, passages, confidence, degradations }: Evidence): void {
    this.recordShownDocuments(passages.map(({ document }) => document));
    this.addToTrace({
      step: 'evidence',
      mode,
      confidence,
      candidates: candidates.map(({ chunkId, score }) => ({
        chunkId,
        score: Number(score.toPrecision(4)),
      })),
      packed: passages.map(({ chunkId }) => chunkId),
    });
    for (const code of degradations) this.degrade(code);
  }

  /**
   * Stops stage events, and resolves to the task at the version that the run's last transition must
   * start from.
   */
  async stopStageReports(): Promise<ClaimedTask> {
    clearTimeout(this.stageTimer);
    await this.reporting;
    return this.task;
  }

  private enter(stage: Stage): void {
    clearTimeout(this.stageTimer);
    this.stageTimer = setTimeout(() => {
      // A failed write loses only its event. A rejected one means that the run no longer holds the
      // task.
      this.reporting = this.reporting.then(() => this.report(stage)).catch(() => undefined);
    }, STAGE_NOTICE_MS);
  }

  private async report(stage: Stage): Promise<void> {
    const unchanged = stage === this.task.stage && this.completedSteps === this.task.completedSteps;
    if (unchanged || this.signal.aborted) return;
    const moved = await this.reportStage(this, stage);
    if (moved) this.task = { ...moved, runId: this.task.runId };
    else this.interrupt('RUN_SUPERSEDED');
  }
}
