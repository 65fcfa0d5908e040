import { Database, sql } from '../../../common/database/index.js';
import { yieldIfDue } from '../../../common/time-slice.js';
import { BeforePurge, type DocumentErased, erasedTexts } from '../../corpus/index.js';
import { DocumentHolds, NoticeLog, tombstoneIdOf } from '../../vault/index.js';
import type { Task } from '../entities/task.entity.js';

/** The reason in the tombstone, by which `StatementPurge` knows it in any database. */
export const ERASED_STATEMENT = 'It checked a statement of a document that was erased.';

const BATCH_SIZE = 2000;
/** A statement with fewer letters and digits than this could match a document by chance. */
const MIN_LENGTH = 8;

type Check = Pick<Task, 'id' | 'request'>;

/** The question of a claim check is a page's sentence, so it is withdrawn when that page is erased. */
@BeforePurge()
export class ErasedStatements {
  constructor(
    private readonly db: Database,
    private readonly holds: DocumentHolds,
    private readonly notices: NoticeLog,
  ) {}

  async beforePurge(erasure: DocumentErased): Promise<void> {
    // This is called again when the hold has ended.
    if (await this.holds.holds(erasure)) return;
    let checks = await this.checksAfter('', erasure);
    while (checks.length > 0) {
      for (const taskId of await this.takenFrom(erasure, checks))
        await this.withdraw(taskId, erasure);
      checks = await this.checksAfter(checks.at(-1)?.id ?? '', erasure);
    }
  }

  private checksAfter(taskId: string, { projectId }: DocumentErased): Promise<Check[]> {
    return this.db.rows(sql`
      SELECT id, request FROM tasks
      WHERE project_id = ${projectId} AND request->'output'->>'format' = 'claim-check-v1'
        AND id > ${taskId}
      ORDER BY id LIMIT ${BATCH_SIZE}`);
  }

  /**
   * The checks whose statements come from the erased page. A check excludes its own page from the
   * search, which also identifies statements from a draft that was never stored.
   */
  private async takenFrom(erasure: DocumentErased, checks: Check[]): Promise<Set<string>> {
    const isOfPage = ({ request }: Check) =>
      request.corpusScope.includes(erasure.scope) &&
      request.excludeDocuments.includes(erasure.documentId);
    const found = new Set(checks.filter(isOfPage).map(({ id }) => id));
    for await (const text of erasedTexts(this.db, erasure)) {
      const letters = lettersAndDigits(text);
      for (const { id, request } of checks) {
        await yieldIfDue();
        // A table's row is checked as "Header: cell; Header: cell".
        const parts = request.question.split(/[:;] /).map(lettersAndDigits);
        const isLong = parts.join('').length >= MIN_LENGTH;
        if (isLong && parts.every((part) => letters.includes(part))) found.add(id);
      }
    }
    return found;
  }

  private async withdraw(taskId: string, erasure: DocumentErased): Promise<void> {
    const { projectId, erasedBy: actor, erasedAt: at } = erasure;
    const target = { projectId, taskId, scope: null, documentId: null, erasures: null };
    const id = tombstoneIdOf(projectId, taskId);
    const tombstone = { id, ...target, reason: ERASED_STATEMENT, actor, at };
    await this.db.transaction((tx) => this.notices.add(tx, 'tombstones', tombstone));
  }
}

function lettersAndDigits(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}
