import { Database, sql } from '../../common/database/index.js';
import { DOCUMENT_ERASED, type DocumentErased, type DocumentRef } from '../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { coveredBy, namesDocument } from './erased-documents.js';
import { withoutText } from './journal/journal-entry.js';
import { Journal } from './journal/journal.js';

interface RowWithDocuments {
  id: string;
  documents: DocumentRef[];
}

/** Journals and notes may quote what their run was shown. The ledger holds only hashes. */
@OutboxConsumer()
export class ToolTextPurge implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(
    private readonly db: Database,
    private readonly journal: Journal,
  ) {}

  async consume({ payload: erased }: Message<DocumentErased>): Promise<void> {
    const journals = await this.db.rows<RowWithDocuments>(sql`
      SELECT task_id AS id, documents FROM journals WHERE ${namesDocument(erased)}`);
    for (const { id } of journals.filter(coveredBy(erased))) {
      const task = { id, projectId: erased.projectId };
      await this.db.transaction((tx) => this.journal.amend(tx, task, withoutText));
    }
    const notes = await this.db.rows<RowWithDocuments>(sql`
      SELECT id, documents FROM notes WHERE ${namesDocument(erased)}`);
    const ids = notes.filter(coveredBy(erased)).map(({ id }) => id);
    await this.db.statement((tx) => tx.run(sql`DELETE FROM notes WHERE id = ANY(${ids})`));
  }
}
