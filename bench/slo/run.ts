// What SLOs cost on a new database, and after a month of history. Usage: npm run bench:slo [-- TASKS]
import { accepted, Deployment } from '../../test/support/index.js';
import { recordTasks } from '../../test/support/task-records.js';
import { median, millisecondsFor, rounded } from '../figures.js';

const HISTORY = Number(process.argv[2] ?? 1_000_000);
const NEW_TASKS = 5000;
const INSERTED_AT_ONCE = 50_000;
const ROUNDS = 5;

// With no worker, scans run only when they are asked for.
const site = await Deployment.start({ role: 'api' });
try {
  const before = await figures();
  await addHistory();
  const after = await figures();
  const rows = Object.entries(before).map(([name, first]) => {
    const later = after[name] ?? NaN;
    return [name, { new: rounded(first), history: rounded(later), ratio: rounded(later / first) }];
  });
  console.table(Object.fromEntries(rows));
} finally {
  await site.stop();
}

async function figures(): Promise<Record<string, number>> {
  const read = (path: string) => async () => accepted(await site.api.get(path));
  const classify = async () =>
    accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['slo-classification'] }));
  const addTasks = () => recordTasks(site, { count: NEW_TASKS, status: 'completed' });
  const busyPass = await medianMs(classify, addTasks);
  await countAsSwept();
  return {
    [`classify ${NEW_TASKS} tasks, ms`]: busyPass,
    'pass with nothing new, ms': await medianMs(classify),
    'error budget, ms': await medianMs(read('/v1/slo/error-budget')),
    'series of a month, ms': await medianMs(read('/v1/slo/series?period=month')),
    'scrape, ms': await medianMs(read('/metrics')),
  };
}

async function medianMs(work: () => Promise<unknown>, prepare?: () => Promise<void>) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await prepare?.();
    times.push(await millisecondsFor(work));
  }
  return median(times);
}

/** Finished tasks that were counted long ago, and a count for every minute of the window. */
async function addHistory(): Promise<void> {
  for (let left = HISTORY; left > 0; left -= INSERTED_AT_ONCE)
    await recordTasks(site, { count: Math.min(left, INSERTED_AT_ONCE), status: 'completed' });
  await countAsSwept();
  await site.sql(`
    INSERT INTO sli_counts
    SELECT date_trunc('minute', now()) - ago * interval '1 min', sli, 1, 23, 0, 0
    FROM generate_series(1, 30 * 24 * 60) AS ago, unnest('{actionable,autonomous}'::text[]) AS sli
    ON CONFLICT DO NOTHING`);
  await site.sql('ANALYZE');
}

/** As two minutes without a new task would leave it. */
async function countAsSwept(): Promise<void> {
  await site.sql(
    'UPDATE slo_progress SET swept_through = (SELECT max(id) FROM tasks); TRUNCATE slo_ledger',
  );
}
