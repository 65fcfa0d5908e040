import { Injectable, Logger } from '@nestjs/common';
import type { Page } from '../../common/api/index.js';
import { Database, sql, type Transaction } from '../../common/database/index.js';
import { newestFirst } from '../../common/database/newest-first.js';
import { newId } from '../../common/ids.js';
import type { Finding } from '../../common/scan.js';
import { AuditLog, SYSTEM_ACTOR } from '../audit/index.js';
import type { FindingQuery } from './api/reconciliation.inputs.js';
import { FindingRow } from './entities/finding.entity.js';

@Injectable()
export class Findings {
  private readonly logger = new Logger('Reconciliation');

  constructor(
    private readonly db: Database,
    private readonly audit: AuditLog,
  ) {}

  /** An escalation alerts once, however many passes and workers find it. */
  async record(tx: Transaction, scan: string, findings: Finding[]): Promise<void> {
    const distinct = new Map(
      findings.map((finding) => [`${finding.outcome} ${finding.subject}`, finding]),
    );
    const rows = [...distinct.values()].map((finding) => ({ id: newId('finding'), ...finding }));
    const stored = await tx.rows<Finding & { isNew: boolean }>(sql`
      INSERT INTO findings (id, scan, subject, outcome, detail)
      SELECT id, ${scan}, subject, outcome, detail
      FROM jsonb_to_recordset(${JSON.stringify(rows)}) AS found (id text, subject text, outcome text, detail text)
      ORDER BY subject, outcome
      ON CONFLICT (scan, subject, outcome) DO UPDATE SET detail = excluded.detail, last_seen_at = now()
      RETURNING subject, outcome, detail, first_seen_at = now() AS is_new`);
    const escalations = stored.filter(({ isNew, outcome }) => isNew && outcome === 'escalated');
    for (const { subject, detail } of escalations) {
      await this.audit.record(tx, {
        projectId: null,
        actor: SYSTEM_ACTOR,
        action: 'finding.escalated',
        subject,
        details: { scan, detail },
      });
      this.logger.error({ msg: detail, scan, subject });
    }
    const repaired = stored.filter(({ outcome }) => outcome === 'repaired').length;
    if (repaired > 0) this.logger.log({ msg: 'A scan made repairs', scan, repaired });
  }

  list(query: FindingQuery): Promise<Page<FindingRow>> {
    const { scan, subject, outcome } = query;
    return newestFirst(this.db, FindingRow, 'findingId', query, { scan, subject, outcome });
  }
}
