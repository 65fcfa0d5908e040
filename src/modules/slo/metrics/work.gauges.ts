import { Database, type Sql, sql } from '../../../common/database/index.js';
import { readBacklog } from '../measurement/backlog.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

interface Pile {
  name: string;
  help: string;
  /** A row for each item, with the time `since` which it has been there. */
  items: Sql;
}

const OPEN_HANDOFFS = sql`
  handoffs WHERE live AND status = 'open'
    AND task_id = ANY(ARRAY(SELECT id FROM tasks WHERE status = 'needs_human'))`;

/** Each reads a partial index of what is unfinished, so history costs a scrape nothing. */
const PILES: Pile[] = [
  {
    name: 'outbox_unpublished',
    help: 'Outbox messages that are due and have not reached the queue.',
    items: sql`
      SELECT available_at AS since FROM outbox
      WHERE handled_at IS NULL AND published_at IS NULL AND available_at <= now()`,
  },
  {
    name: 'leases_expired',
    help: 'Runs whose lease has expired, and that no scan has taken back.',
    items: sql`
      SELECT lease_expires_at AS since FROM tasks
      WHERE status IN ('running', 'cancelling') AND lease_expires_at < now()`,
  },
  {
    name: 'effects_unknown',
    help: 'Tool calls past their deadline whose outcome is not known.',
    items: sql`
      SELECT deadline_at AS since FROM effects
      WHERE status = 'unknown' AND deadline_at < now()
        AND (SELECT purpose FROM tasks WHERE id = task_id) = 'live'`,
  },
  {
    name: 'handoffs_open',
    help: 'Handoffs that wait for a decision.',
    items: sql`SELECT created_at AS since FROM ${OPEN_HANDOFFS}`,
  },
  {
    name: 'handoffs_overdue',
    help: 'Open handoffs that are past their deadline.',
    items: sql`SELECT expires_at AS since FROM ${OPEN_HANDOFFS} AND expires_at < now()`,
  },
  {
    name: 'vault_pending',
    help: 'Reports that are not yet in the vault.',
    items: sql`SELECT staged_at AS since FROM vault_receipts WHERE status = 'staged'`,
  },
];

/** What waits, across the instance. Every process reports the same, so take the maximum. */
@GaugeSource()
export class WorkGauges implements Gauges {
  constructor(private readonly db: Database) {}

  async read(): Promise<Reading[]> {
    const { queued, running, needsHuman, oldestQueuedSeconds } = await readBacklog(this.db);
    const readings = Object.entries({ queued, running, needs_human: needsHuman }).map(
      ([status, tasks]) => reading('backlog', 'Live tasks that have not ended.', tasks, { status }),
    );
    readings.push(
      reading('backlog_age_seconds', 'The longest wait of a queued task.', oldestQueuedSeconds),
    );
    for (const pile of PILES) readings.push(...(await this.measure(pile)));
    return readings;
  }

  private async measure({ name, help, items }: Pile): Promise<Reading[]> {
    const { count, age } = await this.db.one<{ count: number; age: number }>(sql`
      SELECT count(*), coalesce(date_part('epoch', now() - min(since)), 0) AS age FROM (${items}) AS pile`);
    return [
      reading(name, help, count),
      reading(`${name}_age_seconds`, `The age of the oldest in footnote_${name}.`, age),
    ];
  }
}
