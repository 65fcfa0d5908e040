import { TestDatabase } from '../../../test/support/test-database.js';
import { median, percentile, rounded } from '../../figures.js';
import { headingQuestions } from '../heading-questions.js';
import { oneAtATime } from '../load.js';
import { Peer } from '../peer.js';
import type { Workbench } from '../workbench.js';

const ROUNDS = 3;
const TOGETHER = { least: 200, most: 3000 };
const ONE_AT_A_TIME = 200;

/** Rounds of Footnote and of the peer take turns on one Postgres. No question is asked twice. */
export async function againstPeer(bench: Workbench): Promise<void> {
  const questions = headingQuestions(bench.folder);
  // The warm-up takes half a round.
  const available = Math.floor((questions.length - ROUNDS * ONE_AT_A_TIME) / (ROUNDS + 0.5));
  if (available < TOGETHER.least)
    throw new Error(`The folder has ${questions.length} Markdown headings. Use a larger one.`);
  const together = Math.min(available, TOGETHER.most);
  const warmUp = Math.floor(together / 2);
  console.log(`${ROUNDS} rounds of ${together} tasks, each with a question of its own.`);
  bench.useQuestions(questions);
  await bench.open({ env: { FOOTNOTE_MODELS: 'off' } });
  const peer = new Peer((await TestDatabase.create(bench.site.postgres.url)).url);
  try {
    await peer.ready();
    await peer.workflowsPerSecond(warmUp);
    await bench.answersPerSecond(warmUp);
    await bench.vaultCaughtUp();
    await compare(bench, peer, together);
  } finally {
    peer.stop();
  }
}

async function compare(bench: Workbench, peer: Peer, together: number): Promise<void> {
  const side = () => ({ rates: [] as number[], times: [] as number[] });
  const [ours, theirs, vaultMs] = [side(), side(), [] as number[]];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.rates.push(await peer.workflowsPerSecond(together));
    ours.rates.push(await bench.answersPerSecond(together));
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
