import { Injectable, Logger } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import type { Finding } from '../../../common/scan.js';
import type { Provenance } from '../format/manifest.js';
import { MemberReader } from '../format/member-reader.js';
import type { ProjectVault } from '../format/project-vault.js';
import { damageOf } from '../format/sealed-store.js';
import { markLost } from '../publication/mark-lost.js';
import { VaultConnection } from '../vault-connection.js';
import { NoticeSync } from '../withdrawal/notice-sync.js';

const PAGE_SIZE = 500;

interface Archived {
  taskId: string;
  projectId: string;
  batch: string;
  provenance: Provenance;
}

interface ScrubOutcome {
  verified: string[];
  lost: string[];
  /**
   * The keys that were repaired. The calling scan must report them, since no later pass will find
   * them.
   */
  keyFindings: Finding[];
}

/**
 * Verifies receipts against the vault. A report with no intact copy is marked as lost, for
 * backfill.
 */
@Injectable()
export class ReceiptScrub {
  private readonly logger = new Logger(ReceiptScrub.name);

  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly notices: NoticeSync,
  ) {}

  /** Verifies the next page of all receipts. The first step also repairs tombstones and holds. */
  async step(cursor: string | null | undefined) {
    if (!cursor) await this.notices.repair();
    const page = await this.db.rows<{ taskId: string }>(sql`
      SELECT task_id FROM vault_receipts WHERE status = 'archived' AND task_id > ${cursor ?? ''}
      ORDER BY task_id LIMIT ${PAGE_SIZE}`);
    const { verified, lost } = await this.verify(page.map(({ taskId }) => taskId));
    return { verified: verified.length, lost, nextCursor: page[PAGE_SIZE - 1]?.taskId ?? null };
  }

  /**
   * Verifies the given tasks' reports. A task with no `archived` receipt is in neither list of the
   * result.
   */
  async verify(taskIds: string[]): Promise<ScrubOutcome> {
    const keyFindings = await this.repairKeys();
    const receipts = await this.db.rows<Archived>(sql`
      SELECT task_id, project_id, batch, provenance FROM vault_receipts
      WHERE task_id = ANY(${taskIds}) AND status = 'archived'`);
    const lost: string[] = [];
    for (const id of new Set(receipts.map(({ projectId }) => projectId))) {
      const project = await (await this.connection.openVerified()).project(id);
      const inProject = receipts.filter(({ projectId }) => projectId === id);
      lost.push(...(await this.findLost(project, inProject)));
    }
    const verified = receipts.map(({ taskId }) => taskId).filter((id) => !lost.includes(id));
    await this.db.statement((tx) =>
      tx.run(sql`UPDATE vault_receipts SET verified_at = now() WHERE task_id = ANY(${verified})`),
    );
    return { verified, lost, keyFindings };
  }

  private async repairKeys(): Promise<Finding[]> {
    const masterKey = (await this.connection.site()).masterKey();
    const paths = await (await this.connection.openVerified()).repairKeys(masterKey);
    const detail = 'This key of the vault was damaged. It has been written again from memory.';
    for (const path of paths) this.logger.warn({ msg: detail, path });
    return paths.map((resource) => ({ resource, outcome: 'escalated', detail }));
  }

  private async findLost(project: ProjectVault, receipts: Archived[]): Promise<string[]> {
    const members = new MemberReader(project);
    const [damagedTasks, damagedBatches]: [string[], string[]] = [[], []];
    for (const batch of new Set(receipts.map((receipt) => receipt.batch))) {
      if (await damageOf(project.readBatch(batch))) damagedBatches.push(batch);
      for (const { taskId, provenance } of receipts.filter((receipt) => receipt.batch === batch)) {
        if (!Buffer.isBuffer(await members.verify(batch, provenance))) damagedTasks.push(taskId);
      }
    }
    if (damagedBatches.length === 0 && damagedTasks.length === 0) return [];

    await this.connection.openVerified();
    const inBatches = await this.db.rows<{ taskId: string }>(sql`
      SELECT task_id FROM vault_receipts WHERE batch = ANY(${damagedBatches}) AND status = 'archived'`);
    const taskIds = [...new Set([...damagedTasks, ...inBatches.map(({ taskId }) => taskId)])];
    for (const batch of damagedBatches) await project.revokeBatch(batch);
    const sources = members.damagedSources;
    await this.db.statement((tx) => markLost(tx, project.projectId, { taskIds, sources }));
    return taskIds;
  }
}
