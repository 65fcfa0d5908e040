import { Injectable, Logger } from '@nestjs/common';
import type { Page } from '../../common/api/index.js';
import { Database, sql, type Transaction } from '../../common/database/index.js';
import { newestFirst } from '../../common/database/newest-first.js';
import { newId } from '../../common/ids.js';
import type { Finding } from '../../common/scan.js';
import { AuditLog, SYSTEM_ACTOR } from '../audit/index.js';
import type { FindingQuery } from './api/reconciliation.inputs.js';
import { FindingRow } from './entities/finding.entity.js';

/** Stores and lists what scans have found. */
@Injectable()
export class FindingsService {
  private readonly logger = new Logger('Reconciliation');

  constructor(
    private readonly db: Database,
    private readonly audit: AuditLog,
  ) {}

  /**
   * Stores a pass's findings. An escalation is audited and logged once, however many passes and
   * workers find it.
   */
  async record(tx: Transaction, scan: string, findings: Finding[]): Promise<void> {
    const distinct = new Map(
      findings.map((finding) => [`${finding.outcome} ${finding.resource}`, finding]),
    );
    const rows = [...distinct.values()].map((finding) => ({ id: newId('finding'), ...finding }));
    const stored = await tx.rows<Finding & { isNew: boolean }>(sql`
      INSERT INTO findings (id, scan, resource, outcome, detail)
      SELECT id, ${scan}, resource, outcome, detail
      FROM jsonb_to_recordset(${JSON.stringify(rows)}) AS found (id text, resource text, outcome text, detail text)
      ORDER BY resource, outcome
      ON CONFLICT (scan, resource, outcome) DO UPDATE SET detail = excluded.detail, last_seen_at = now()
      RETURNING resource, outcome, detail, first_seen_at = now() AS is_new`);
    const escalations = stored.filter(({ isNew, outcome }) => isNew && outcome === 'escalated');
    for (const { resource, detail } of escalations) {
      await this.audit.record(tx, {
        projectId: null,
        actor: SYSTEM_ACTOR,
        action: 'finding.escalated',
        resource,
        details: { scan, detail },
      });
      this.logger.error({ msg: detail, scan, resource });
    }
    const repaired = stored.filter(({ outcome }) => outcome === 'repaired').length;
    if (repaired > 0) this.logger.log({ msg: 'A scan made repairs', scan, repaired });
  }

  list(query: FindingQuery): Promise<Page<FindingRow>> {
    const { scan, resource, outcome } = query;
    return newestFirst(this.db, FindingRow, 'findingId', query, { scan, resource, outcome });
  }
}
