import { accepted } from '../../../test/support/index.js';
import { median, millisecondsFor, rounded } from '../../figures.js';
import { copyHistory } from '../history.js';
import type { Workbench } from '../workbench.js';

const FINISHED = 1_000_000;
const ROUNDS = 3;
const TOGETHER = 2500;
const PAGES = 30;
const SCANS = [
  'damaged-artifacts',
  'expired-leases',
  'forgotten-tasks',
  'lost-messages',
  'old-messages',
  'slo-classification',
  'stranded-cancellations',
  'uncommitted-artifacts',
  'unpublished-messages',
];

const MEASURES: Record<string, (bench: Workbench) => Promise<number>> = {
  'per second': async (bench) => {
    const rate = await bench.answersPerSecond(TOGETHER);
    await bench.vaultCaughtUp();
    return rate;
  },
  'list page, ms': (bench) => pageMs(bench, ''),
  'list of no_answer, ms': (bench) => pageMs(bench, '?status=no_answer'),
  'list of failed, ms': (bench) => pageMs(bench, '?status=failed'),
  'scans of tasks and messages, ms': scansMs,
};

/** A database with a million finished tasks takes turns with a new one. */
export async function manyFinishedTasks(old: Workbench): Promise<void> {
  await old.open();
  await old.answersPerSecond(TOGETHER);
  await old.vaultCaughtUp();
  await old.site.process.stop();
  console.table(await copyHistory(old.site, FINISHED));
  const fresh = await old.twin();
  try {
    await fresh.open();
    await old.site.spawn();
    await compare(fresh, old);
  } finally {
    await fresh.close();
  }
}

async function compare(fresh: Workbench, old: Workbench): Promise<void> {
  const rows: Record<string, object> = {};
  for (const bench of [fresh, old]) await bench.answersPerSecond(TOGETHER);
  for (const [name, measure] of Object.entries(MEASURES)) {
    const [first, later] = [[] as number[], [] as number[]];
    for (let round = 0; round < ROUNDS; round++) {
      first.push(await measure(fresh));
      later.push(await measure(old));
    }
    rows[name] = {
      new: rounded(median(first)),
      million: rounded(median(later)),
      ratio: rounded(median(later) / median(first)),
    };
  }
  console.table(rows);
}

/** Not the vault's, which would find that the copied receipts stand for nothing. */
async function scansMs({ site }: Workbench): Promise<number> {
  const { scans } = accepted(await site.api.post('/v1/reconciliation/passes', { scans: SCANS }));
  return scans.reduce((sum: number, { ms }: { ms: number }) => sum + ms, 0);
}

async function pageMs(bench: Workbench, query: string): Promise<number> {
  const read = async () => (await bench.request(`/v1/research-tasks${query}`)).body.json();
  const times = [];
  for (let page = 0; page < PAGES; page++) times.push(await millisecondsFor(read));
  return median(times);
}
