import { Database, type Queryable, sql } from '../../../common/database/index.js';
import {
  type DocumentKey,
  type HoldCheck,
  PurgeHold,
  type PurgeHolder,
} from '../../corpus/index.js';
import { type Provenance, sourcesOf } from '../format/manifest.js';
import { noticesInForce } from './notice-log.js';

/**
 * Tells the corpus which documents it may not purge. A hold keeps a document if it covers the
 * document, or a report that quotes it.
 */
@PurgeHold()
export class DocumentHolds implements PurgeHolder {
  constructor(private readonly db: Database) {}

  async holds(document: DocumentKey): Promise<boolean> {
    return (await this.heldIn(this.db, document.projectId))(document);
  }

  async heldIn(db: Queryable, projectId: string): Promise<HoldCheck> {
    const { holds } = await noticesInForce(db, projectId);
    const taskIds = holds.flatMap(({ taskId }) => taskId ?? []);
    const held = await db.rows<{ provenance: Provenance }>(sql`
      SELECT provenance FROM vault_receipts WHERE task_id = ANY(${taskIds}) AND status <> 'refused'`);
    const places = [
      ...holds.filter(({ taskId }) => taskId === null),
      ...held.flatMap(({ provenance }) => sourcesOf(provenance)),
    ];
    return ({ scope, documentId }) =>
      places.some(
        (place) =>
          (place.scope ?? scope) === scope && (place.documentId ?? documentId) === documentId,
      );
  }
}
