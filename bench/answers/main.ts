// npm run bench -- FOLDER QUESTIONS_FILE [--only NAME]...
import { parseArgs } from 'node:util';
import { againstPeer } from './scenarios/against-peer.js';
import { manyFinishedTasks } from './scenarios/many-finished-tasks.js';
import { manyStreams } from './scenarios/many-streams.js';
import { soak } from './scenarios/soak.js';
import { warmStart } from './scenarios/warm-start.js';
import { workerScaling } from './scenarios/worker-scaling.js';
import { Workbench } from './workbench.js';

const SCENARIOS = {
  peer: againstPeer,
  start: warmStart,
  streams: manyStreams,
  scaling: workerScaling,
  soak,
  million: manyFinishedTasks,
};

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true, default: ['peer'] } },
});
const [folder, questionsFile] = positionals;
const names = values.only.includes('all') ? Object.keys(SCENARIOS) : values.only;

if (!folder || !questionsFile || names.some((name) => !(name in SCENARIOS))) {
  const choices = [...Object.keys(SCENARIOS), 'all'].join('|');
  console.error(`Usage: npm run bench -- FOLDER QUESTIONS_FILE [--only ${choices}]...`);
  process.exit(1);
}

for (const name of names as (keyof typeof SCENARIOS)[]) {
  console.log(`\n${name}`);
  const bench = await Workbench.create(folder, questionsFile);
  try {
    await SCENARIOS[name](bench);
  } finally {
    await bench.close();
  }
}
