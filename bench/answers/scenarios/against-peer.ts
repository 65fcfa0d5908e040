import { TestDatabase } from '../../../test/support/test-database.js';
import { median, percentile, rounded } from '../../figures.js';
import { oneAtATime } from '../load.js';
import { Peer } from '../peer.js';
import type { Workbench } from '../workbench.js';

const ROUNDS = 3;
const TOGETHER = 3000;
const ONE_AT_A_TIME = 200;

/** Rounds of Footnote and of the peer take turns on one Postgres. */
export async function againstPeer(bench: Workbench): Promise<void> {
  await bench.open();
  const peer = new Peer((await TestDatabase.create(bench.site.postgres.url)).url);
  try {
    await peer.ready();
    await peer.workflowsPerSecond(TOGETHER / 2);
    await bench.answersPerSecond(TOGETHER / 2);
    await bench.vaultCaughtUp();
    await compare(bench, peer);
  } finally {
    peer.stop();
  }
}

async function compare(bench: Workbench, peer: Peer): Promise<void> {
  const side = () => ({ rates: [] as number[], times: [] as number[] });
  const [ours, theirs, vaultMs] = [side(), side(), [] as number[]];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.rates.push(await peer.workflowsPerSecond(TOGETHER));
    ours.rates.push(await bench.answersPerSecond(TOGETHER));
    vaultMs.push(await bench.vaultCaughtUp());
    theirs.times.push(...(await peer.oneAtATime(ONE_AT_A_TIME)));
    ours.times.push(...(await oneAtATime(ONE_AT_A_TIME, bench.ask)));
  }
  const row = (figure: (of: typeof ours) => number) => ({
    footnote: rounded(figure(ours)),
    peer: rounded(figure(theirs)),
    ratio: rounded(figure(ours) / figure(theirs)),
  });
  console.table({
    'per second': row(({ rates }) => median(rates)),
    'one at a time, median ms': row(({ times }) => median(times)),
    'one at a time, p99 ms': row(({ times }) => percentile(times, 0.99)),
  });
  console.log(`The vault caught up within ${Math.round(Math.max(...vaultMs))} ms.`);
}
