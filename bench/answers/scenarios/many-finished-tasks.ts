import { median, millisecondsFor, rounded } from '../figures.js';
import { copyHistory } from '../history.js';
import type { Workbench } from '../workbench.js';

const FINISHED = 1_000_000;
const ROUNDS = 3;
const TOGETHER = 2500;
const PAGES = 30;

/** The same rounds on a new database, and again once it holds a million finished tasks. */
export async function manyFinishedTasks(bench: Workbench): Promise<void> {
  await bench.open();
  const before = await figuresOf(bench);
  const bytesPerTask = await copyHistory(bench.site, FINISHED);
  const after = await figuresOf(bench);
  const rows = Object.entries(before).map(([name, first]) => {
    const later = after[name] ?? NaN;
    return [name, { new: rounded(first), million: rounded(later), ratio: rounded(later / first) }];
  });
  console.table(Object.fromEntries(rows));
  console.table(bytesPerTask);
}

async function figuresOf(bench: Workbench): Promise<Record<string, number>> {
  await bench.answersPerSecond(TOGETHER);
  const rates = [];
  for (let round = 0; round < ROUNDS; round++) rates.push(await bench.answersPerSecond(TOGETHER));
  await bench.vaultCaughtUp();
  const scans = () => bench.site.api.post('/v1/reconciliation/passes', {});
  return {
    'per second': median(rates),
    'list page, ms': await pageMs(bench, ''),
    'list of no_answer, ms': await pageMs(bench, '?status=no_answer'),
    'list of failed, ms': await pageMs(bench, '?status=failed'),
    'every scan once, ms': await millisecondsFor(scans),
  };
}

async function pageMs(bench: Workbench, query: string): Promise<number> {
  const read = async () => (await bench.request(`/v1/research-tasks${query}`)).body.json();
  const times = [];
  for (let page = 0; page < PAGES; page++) times.push(await millisecondsFor(read));
  return median(times);
}
