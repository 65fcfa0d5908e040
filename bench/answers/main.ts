// npm run bench -- FOLDER QUESTIONS_FILE [--only NAME]... [--python PROGRAM] [--pipeline SCRIPT]
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { againstPeer } from './scenarios/against-peer.js';
import { againstPython } from './scenarios/against-python.js';
import { againstPyTorch } from './scenarios/against-pytorch.js';
import { manyFinishedTasks } from './scenarios/many-finished-tasks.js';
import { manyStreams } from './scenarios/many-streams.js';
import { soak } from './scenarios/soak.js';
import { warmStart } from './scenarios/warm-start.js';
import { workerScaling } from './scenarios/worker-scaling.js';
import { Workbench } from './workbench.js';

const SCENARIOS = {
  peer: againstPeer,
  python: againstPython,
  pytorch: againstPyTorch,
  start: warmStart,
  streams: manyStreams,
  scaling: workerScaling,
  soak,
  million: manyFinishedTasks,
};
const IN_PYTHON = ['python', 'pytorch'];

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true, default: ['peer', ...IN_PYTHON] },
    python: { type: 'string' },
    pipeline: {
      type: 'string',
      default: fileURLToPath(new URL('python/pipeline.py', import.meta.url)),
    },
  },
});
const [folder, questionsFile] = positionals;
const names = values.only.includes('all') ? Object.keys(SCENARIOS) : values.only;

if (!folder || !questionsFile || names.some((name) => !(name in SCENARIOS))) {
  const choices = [...Object.keys(SCENARIOS), 'all'].join('|');
  console.error(
    `Usage: npm run bench -- FOLDER QUESTIONS_FILE [--only ${choices}]... ` +
      '[--python PROGRAM] [--pipeline SCRIPT]',
  );
  process.exit(1);
}

for (const name of names as (keyof typeof SCENARIOS)[]) {
  console.log(`\n${name}`);
  if (IN_PYTHON.includes(name) && !values.python) {
    console.log('Skipped. Give --python a Python that has bench/answers/python/requirements.txt.');
    continue;
  }
  const bench = await Workbench.create(folder, questionsFile);
  try {
    await SCENARIOS[name](bench, values);
  } finally {
    await bench.close();
  }
}
