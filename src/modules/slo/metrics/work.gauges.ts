import { Database, type Sql, sql } from '../../../common/database/index.js';
import { OPEN_HANDOFFS } from '../../handoff/index.js';
import { UNHANDLED_MESSAGES } from '../../outbox/index.js';
import { UNFINISHED_TASKS } from '../../tasks/index.js';
import { OVERDUE_EFFECTS } from '../../tools/index.js';
import { STAGED_REPORTS } from '../../vault/index.js';
import { readBacklog } from '../measurement/backlog.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

interface Backlog {
  name: string;
  help: string;
  /** Selects a row for each waiting item, with the time `since` which it has waited. */
  items: Sql;
}

/**
 * Each query reads a partial index of unfinished rows, so a scrape's cost does not grow with
 * history.
 */
const BACKLOGS: Backlog[] = [
  {
    name: 'outbox_unpublished',
    help: 'Outbox messages that are due and have not reached the queue.',
    items: sql`
      SELECT available_at AS since FROM ${UNHANDLED_MESSAGES} message
      WHERE published_at IS NULL AND available_at <= now()`,
  },
  {
    name: 'leases_expired',
    help: 'Runs whose lease has expired, and that no scan has taken back.',
    items: sql`
      SELECT lease_expires_at AS since FROM ${UNFINISHED_TASKS} task
      WHERE status IN ('running', 'cancelling') AND lease_expires_at < now()`,
  },
  {
    name: 'effects_unknown',
    help: 'Tool calls past their deadline whose outcome is not known.',
    items: sql`SELECT deadline_at AS since FROM ${OVERDUE_EFFECTS} effect`,
  },
  {
    name: 'handoffs_open',
    help: 'Handoffs that wait for a decision.',
    items: sql`SELECT created_at AS since FROM ${OPEN_HANDOFFS} handoff`,
  },
  {
    name: 'handoffs_overdue',
    help: 'Open handoffs that are past their deadline.',
    items: sql`SELECT expires_at AS since FROM ${OPEN_HANDOFFS} handoff WHERE expires_at < now()`,
  },
  {
    name: 'vault_pending',
    help: 'Reports that are not yet in the vault.',
    items: sql`SELECT staged_at AS since FROM ${STAGED_REPORTS} report`,
  },
];

/**
 * Reports the size and age of each backlog across the instance. Every process reports the same
 * values, so aggregate with `max`.
 */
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
    for (const backlog of BACKLOGS) readings.push(...(await this.measure(backlog)));
    return readings;
  }

  private async measure({ name, help, items }: Backlog): Promise<Reading[]> {
    const { count, age } = await this.db.one<{ count: number; age: number }>(sql`
      SELECT count(*), coalesce(date_part('epoch', now() - min(since)), 0) AS age FROM (${items}) AS pile`);
    return [
      reading(name, help, count),
      reading(`${name}_age_seconds`, `The age of the oldest in footnote_${name}.`, age),
    ];
  }
}
