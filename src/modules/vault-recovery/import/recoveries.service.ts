import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { type Page, type PageQuery, readPage } from '../../../common/api/index.js';
import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { newestFirst } from '../../../common/database/newest-first.js';
import { newId } from '../../../common/ids.js';
import { Problem } from '../../../common/problem.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { NoticeSync } from '../../vault/index.js';
import type { RecoveryItemQuery, StartRecoveryInput } from '../api/recovery.inputs.js';
import { RecoveryItem } from '../entities/recovery-item.entity.js';
import { Recovery } from '../entities/recovery.entity.js';

/** Starts, reads, locks and discards recoveries. */
@Injectable()
export class RecoveriesService {
  constructor(
    private readonly db: Database,
    private readonly notices: NoticeSync,
    private readonly audit: AuditLog,
  ) {}

  /**
   * Starts a recovery. The vault's tombstones are applied first, so that nothing withdrawn is
   * imported.
   */
  async start({ subject: actor }: Principal, input: StartRecoveryInput): Promise<Recovery> {
    const recoveryId = newId('recovery');
    const { projectId = null, taskId = null } = input;
    const mode = input.mode ?? 'collection';
    await this.notices.pull();
    await this.db.transaction(async (tx) => {
      await tx.run(sql`
        INSERT INTO recoveries (id, mode, project_id, task_id, created_by)
        VALUES (${recoveryId}, ${mode}, ${projectId}, ${taskId}, ${actor})`);
      await this.recordAudit(tx, recoveryId, actor, 'recovery.started', {
        mode,
        projectId,
        taskId,
      });
    });
    return this.get(recoveryId);
  }

  async get(recoveryId: string): Promise<Recovery> {
    return orNotFound(await this.db.orm.findOneBy(Recovery, { recoveryId }));
  }

  /** Locks a recovery's row. Any transaction that changes its items must hold this lock. */
  async lock(tx: Transaction, recoveryId: string): Promise<Recovery> {
    const lock = { mode: 'for_no_key_update' } as const;
    return orNotFound(await tx.orm.findOne(Recovery, { where: { recoveryId }, lock }));
  }

  list(query: PageQuery): Promise<Page<Recovery>> {
    return newestFirst(this.db, Recovery, 'recoveryId', query, {});
  }

  async items(recoveryId: string, query: RecoveryItemQuery): Promise<Page<RecoveryItem>> {
    await this.get(recoveryId);
    const { outcome } = query;
    return readPage(
      query,
      ({ artifactId }) => artifactId,
      (take, after = '') =>
        this.db.orm.find(RecoveryItem, {
          where: { recoveryId, artifactId: MoreThan(after), ...(outcome && { outcome }) },
          order: { artifactId: 'ASC' },
          take,
        }),
    );
  }

  /** Empties the quarantine. Discarding again changes nothing. */
  async discard(actor: string, recoveryId: string): Promise<Recovery> {
    await this.db.transaction(async (tx) => {
      const { status } = await this.lock(tx, recoveryId);
      if (status === 'discarded') return;
      if (status === 'promoted') {
        const detail = 'A promoted recovery stays. To remove a report, give it a tombstone.';
        throw Problem.conflict('RECOVERY_PROMOTED', detail);
      }
      await tx.run(sql`
        WITH items AS (DELETE FROM recovery_items WHERE recovery_id = ${recoveryId}),
          sources AS (DELETE FROM recovery_sources WHERE recovery_id = ${recoveryId})
        UPDATE recoveries SET status = 'discarded' WHERE id = ${recoveryId}`);
      await this.recordAudit(tx, recoveryId, actor, 'recovery.discarded');
    });
    return this.get(recoveryId);
  }

  recordAudit(tx: Transaction, resource: string, actor: string, action: string, details?: object) {
    return this.audit.record(tx, { projectId: null, actor, action, resource, details });
  }
}

function orNotFound(recovery: Recovery | null): Recovery {
  if (recovery) return recovery;
  const detail = 'No recovery has that id. GET /v1/vault/recoveries lists them.';
  throw Problem.notFound('RECOVERY_NOT_FOUND', detail);
}
