// npm run bench:retrieval [-- CHUNKS...]
import { median, percentile, rounded } from '../figures.js';
import { printGrowth } from '../growth.js';
import { madeUpManual } from '../ingest/made-up-manual.js';
import { denseTime } from './dense-time.js';
import { questionsFor } from './questions.js';
import { rankingTime } from './ranking-time.js';
import { workerMemory } from './worker-memory.js';

const QUESTIONS = 2000;
const TASKS = 100;
const MEGABYTE = 2 ** 20;

async function measure(size: number) {
  const pages = madeUpManual(size);
  const questions = questionsFor(pages, QUESTIONS);
  const workerBytes = await workerMemory(pages, questions.slice(0, TASKS));
  const { chunks, indexBytes, wall, cpu } = await rankingTime(pages, questions);
  return {
    chunks,
    'p50 (ms)': rounded(median(wall)),
    'p95 (ms)': rounded(percentile(wall, 0.95)),
    'CPU p95 (ms)': rounded(percentile(cpu, 0.95)),
    'index (MB)': rounded(indexBytes / MEGABYTE),
    'worker (MB)': rounded(workerBytes / MEGABYTE),
    ...(await denseTime(size)),
  };
}

console.log('The manuals and the vectors are made up.');
await printGrowth('bench:retrieval', measure, [
  'chunks',
  'CPU p95 (ms)',
  'index (MB)',
  'worker (MB)',
]);
