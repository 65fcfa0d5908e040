import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { embeddersOf } from '../../policy/index.js';
import { LANGUAGES } from './embedding-backlog.js';
import { spaceOf } from './embedding-space.js';
import { WantedModels } from './wanted-models.js';

const BATCH_SIZE = 50_000;

/** Deletes the vectors of a model that no release has used for a week. Until then a rollback is cheap. */
@ScheduledScan()
export class UnusedVectorsScan implements Scan {
  readonly name = 'unused-vectors';
  readonly everyMs = 3_600_000;

  constructor(
    private readonly db: Database,
    private readonly wanted: WantedModels,
  ) {}

  async pass(): Promise<Finding[]> {
    const embedders = (await this.wanted.list()).flatMap((models) => embeddersOf(models));
    const wanted = [LANGUAGES, ...embedders.map(spaceOf)];
    return this.db.transaction(async (tx) => {
      await tx.run(sql`UPDATE embedded_scopes SET wanted_at = now() WHERE space = ANY(${wanted})`);
      const unused = await tx.maybe<{ space: string }>(sql`
        SELECT space FROM embedded_scopes GROUP BY space
        HAVING max(wanted_at) < now() - interval '7 days' LIMIT 1`);
      if (!unused) return [];
      const { space } = unused;
      const deleted = await tx.run(sql`
        DELETE FROM chunk_vectors WHERE ctid = ANY(ARRAY(
          SELECT ctid FROM chunk_vectors WHERE space = ${space} LIMIT ${BATCH_SIZE}))`);
      await tx.run(
        deleted < BATCH_SIZE
          ? sql`DELETE FROM embedded_scopes WHERE space = ${space}`
          : sql`UPDATE embedded_scopes SET reached = NULL WHERE space = ${space}`,
      );
      const detail = `Deleted ${deleted} vectors of a model that no release has used for a week.`;
      return [{ resource: space, outcome: 'pruned', detail }];
    });
  }
}
