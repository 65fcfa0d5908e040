import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { DocumentAccess, StoredDocuments } from '../../corpus/index.js';
import type { Release } from '../../policy/index.js';
import type { Evidence, Passage } from '../../retrieval/index.js';
import type { Task } from '../../tasks/index.js';
import { EMPTY_ENTRY, Journal, type JournalEntry, withoutText } from '../../tools/index.js';
import { RunRetrieval } from '../run-retrieval.js';
import type { Run } from '../run.js';
import { PlanningState } from './planning-state.js';
import { EvidencePool } from './evidence-pool.js';

/** The most that a request may ask for. */
const WIDEST_SEARCH = 10;

/** Builds the first planning state of a run, resuming from the journal of the task's earlier runs. */
@Injectable()
export class PlanningStateLoader {
  constructor(
    private readonly db: Database,
    private readonly journal: Journal,
    private readonly access: DocumentAccess,
    private readonly documents: StoredDocuments,
    private readonly retrieval: RunRetrieval,
  ) {}

  async load(run: Run, release: Release, found: Evidence): Promise<PlanningState> {
    const pool = new EvidencePool(found);
    const journaled = run.task.attempt > 1 ? await this.readableEntry(run.task) : undefined;
    const entry = run.environment.startingEntry(journaled);
    if (!entry) return new PlanningState(run, release, pool, EMPTY_ENTRY);

    run.addToTrace({ step: 'resumed', journaledCalls: entry.steps.length });
    run.recordShownDocuments(entry.shownDocuments);
    const restored = pool.add(await this.passagesOf(run.task, entry));
    if (restored.length > 0) run.recordEvidence({ ...found, candidates: [], passages: restored });
    if (entry.review) {
      pool.addSearch(await this.retrieval.searchQuestion(run, WIDEST_SEARCH));
      const { comment } = entry.review;
      if (comment) pool.addRewording(await this.retrieval.search(run, comment));
    }
    return new PlanningState(run, release, pool, entry);
  }

  /** A document may have been erased or closed since an earlier run read it. */
  private async readableEntry({ id, caller }: Task): Promise<JournalEntry | undefined> {
    const entry = await this.journal.read(this.db, id);
    if (!entry) return undefined;
    const withdrawn = await this.access.withdrawn(this.db, caller, entry.shownDocuments);
    return withdrawn.length > 0 ? withoutText(entry) : entry;
  }

  private async passagesOf({ projectId }: Task, { passages }: JournalEntry): Promise<Passage[]> {
    const documents = await this.documents.getMany(projectId, passages);
    return passages.flatMap(({ chunkId, span }, index) => {
      const document = documents[index];
      return document ? [{ document, chunkId, span, score: 0 }] : [];
    });
  }
}
