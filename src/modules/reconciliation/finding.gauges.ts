import { Database, sql } from '../../common/database/index.js';
import { type Gauges, GaugeSource, type Reading, reading } from '../slo/index.js';

const HELP = 'What scans have repaired or escalated in the last hour.';

@GaugeSource()
export class FindingGauges implements Gauges {
  constructor(private readonly db: Database) {}

  async read(): Promise<Reading[]> {
    const rows = await this.db.rows<{ scan: string; outcome: string; count: number }>(sql`
      SELECT scan, outcome, count(*) FROM findings
      WHERE last_seen_at > now() - interval '1 hour' AND outcome <> 'pruned'
      GROUP BY scan, outcome ORDER BY scan, outcome`);
    return rows.map(({ count, ...labels }) => reading('recent_findings', HELP, count, labels));
  }
}
