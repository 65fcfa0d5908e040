import { Database, sql } from '../../../common/database/index.js';
import { type DocumentKey, PurgeHold, type PurgeHolder } from '../../corpus/index.js';
import { type Provenance, sourcesOf } from '../format/manifest.js';
import { NoticeLog } from './notice-log.js';

/** A hold keeps an erased document if it covers the document, or a report that quotes it. */
@PurgeHold()
export class DocumentHolds implements PurgeHolder {
  constructor(
    private readonly db: Database,
    private readonly log: NoticeLog,
  ) {}

  async holds({ projectId, scope, documentId }: DocumentKey): Promise<boolean> {
    const { holds } = await this.log.inForce(projectId);
    const taskIds = holds.flatMap(({ taskId }) => taskId ?? []);
    const held = await this.db.rows<{ provenance: Provenance }>(sql`
      SELECT provenance FROM vault_receipts WHERE task_id = ANY(${taskIds}) AND state <> 'refused'`);
    const places = [
      ...holds.filter(({ taskId }) => taskId === null),
      ...held.flatMap(({ provenance }) => sourcesOf(provenance)),
    ];
    return places.some(
      (place) =>
        (place.scope ?? scope) === scope && (place.documentId ?? documentId) === documentId,
    );
  }
}
