import { Database, sql } from '../../../common/database/index.js';
import { ArtifactStore, quotesFrom } from '../../artifacts/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { noticesInForce, PURGE_DUE } from '../../vault/index.js';
import { ERASED_STATEMENT } from './erased-statements.js';

const BLANK = '[erased]';

/** Blanks the statements that `ErasedStatements` withdrew, and their reports, once no hold keeps them. */
@OutboxConsumer()
export class StatementPurge implements Consumer<{ projectId: string }> {
  readonly topic = PURGE_DUE;

  constructor(
    private readonly db: Database,
    private readonly artifacts: ArtifactStore,
  ) {}

  async consume({ payload: { projectId } }: Message<{ projectId: string }>): Promise<void> {
    const { tombstones, holds } = await noticesInForce(this.db, projectId);
    const taskIds = tombstones.flatMap(({ taskId, reason }) =>
      taskId && reason === ERASED_STATEMENT ? [taskId] : [],
    );
    if (taskIds.length === 0) return;
    await this.db.transaction(async (tx) => {
      const runs = await tx.rows<{ runId: string }>(sql`
        WITH free AS (
          SELECT id FROM tasks WHERE id = ANY(${taskIds}) AND NOT EXISTS (
            SELECT FROM json_to_recordset(${JSON.stringify(holds)})
              AS hold ("taskId" text, scope text, "documentId" text)
            WHERE CASE WHEN hold."taskId" IS NOT NULL THEN hold."taskId" = tasks.id
              WHEN hold."documentId" IS NOT NULL THEN EXISTS (
                SELECT FROM ${quotesFrom(projectId, sql`hold.scope`)} d
                WHERE (d.document_id, d.task_id) = (hold."documentId", tasks.id))
              ELSE hold.scope IS NULL OR request->'corpusScope' ? hold.scope END)
        ), blanked AS (
          UPDATE tasks SET request = jsonb_set(request, '{question}', to_jsonb(${BLANK}::text))
          WHERE id IN (TABLE free) AND request->>'question' <> ${BLANK}
        )
        SELECT run_id FROM runs WHERE task_id IN (TABLE free)`);
      await this.artifacts.purge(
        tx,
        runs.map(({ runId }) => runId),
      );
    });
  }
}
