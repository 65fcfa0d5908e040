// npm run bench:ingest [-- CHUNKS...]
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment } from '../../test/support/index.js';
import { Scope } from '../../test/support/scope.js';
import { median, millisecondsFor, rounded } from '../figures.js';
import { printGrowth } from '../growth.js';
import { usageOf } from '../process-usage.js';
import { madeUpManual } from './made-up-manual.js';

const CHANGES = 3;

/** From the start of the command until a search finds the fact that was added just before it. */
async function secondsUntilFound(site: Deployment, folder: string, code: string): Promise<number> {
  const scope = new Scope(site.api, 'bench');
  appendFileSync(join(folder, 'part-0/page-0.md'), `\n\n${code} means that the disk is full.`);
  const milliseconds = await millisecondsFor(async () => {
    const { code: status, stderr } = await site.cli(['ingest', folder, '--scope', scope.name]);
    if (status !== 0) throw new Error(stderr);
    const { passages } = await scope.search(code);
    if (!passages[0]?.quote.includes(code)) throw new Error(`${code} is not searchable.`);
  });
  return milliseconds / 1000;
}

async function measure(chunks: number) {
  const site = await Deployment.start();
  try {
    const pages = madeUpManual(chunks);
    const megabytes = Buffer.byteLength(Object.values(pages).join('')) / 1e6;
    const folder = site.folder(pages);
    const before = await usageOf(site.process);
    const first = await secondsUntilFound(site, folder, 'ERR-1000');
    const after = await usageOf(site.process);
    const changes: number[] = [];
    while (changes.length < CHANGES) {
      changes.push(await secondsUntilFound(site, folder, `ERR-${2000 + changes.length}`));
    }
    return {
      chunks: Number((await site.api.get('/v1/corpora/bench')).body.chunks),
      MB: rounded(megabytes),
      'first ingest (s)': rounded(first),
      'MB/s': rounded(megabytes / first),
      'service CPU (s)': after.cpuSeconds - before.cpuSeconds,
      'one change (s)': rounded(median(changes)),
      'change / first': rounded(median(changes) / first),
      'resident (MB)': rounded(after.megabytes),
    };
  } finally {
    await site.stop();
  }
}

await printGrowth('bench:ingest', measure, [
  'chunks',
  'first ingest (s)',
  'service CPU (s)',
  'resident (MB)',
]);
