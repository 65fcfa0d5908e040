// npm run bench:retrieval [-- CHUNKS...]
import { median, percentile, rounded } from '../answers/figures.js';
import { madeUpManual } from '../ingest/made-up-manual.js';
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
  };
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
if (!sizes.every((size) => size > 0 && size % 10 === 0)) {
  console.error('Usage: npm run bench:retrieval [-- CHUNKS...], each a multiple of 10');
  process.exit(1);
}

const results = [];
for (const size of sizes) results.push(await measure(size));
console.table(results);

const [smallest, largest] = [results[0], results.at(-1)];
if (smallest && largest && smallest !== largest) {
  for (const figure of ['chunks', 'CPU p95 (ms)', 'index (MB)', 'worker (MB)'] as const) {
    console.log(`${figure} grew ${rounded(largest[figure] / smallest[figure])} times`);
  }
}
