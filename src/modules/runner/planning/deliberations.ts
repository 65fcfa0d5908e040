import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { DocumentAccess, StoredDocuments } from '../../corpus/index.js';
import type { Release } from '../../policy/index.js';
import type { Evidence, Passage } from '../../retrieval/index.js';
import type { Task } from '../../tasks/index.js';
import { BLANK_ENTRY, Journal, type JournalEntry, withoutText } from '../../tools/index.js';
import { RunRetrieval } from '../run-retrieval.js';
import type { Run } from '../run.js';
import { Deliberation } from './deliberation.js';
import { RunLibrary } from './run-library.js';

/** The most that a request may ask for. */
const WIDEST_SEARCH = 10;

/** Starts a run's planning, from where the task's earlier runs left off. */
@Injectable()
export class Deliberations {
  constructor(
    private readonly db: Database,
    private readonly journal: Journal,
    private readonly access: DocumentAccess,
    private readonly documents: StoredDocuments,
    private readonly retrieval: RunRetrieval,
  ) {}

  async begin(run: Run, release: Release, found: Evidence): Promise<Deliberation> {
    const library = new RunLibrary(found);
    const journaled = run.task.attempt > 1 ? await this.readableEntry(run.task) : undefined;
    const entry = run.environment.startingEntry(journaled);
    if (!entry) return new Deliberation(run, release, library, BLANK_ENTRY);

    run.note({ step: 'resumed', journaledCalls: entry.steps.length });
    run.sawDocuments(entry.shownDocuments);
    const restored = library.add(await this.passagesOf(run.task, entry));
    if (restored.length > 0) run.saw({ ...found, candidates: [], passages: restored });
    if (entry.review) {
      library.addSearch(await this.retrieval.searchQuestion(run, WIDEST_SEARCH));
      const { comment } = entry.review;
      if (comment) library.addRewording(await this.retrieval.search(run, comment));
    }
    return new Deliberation(run, release, library, entry);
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
