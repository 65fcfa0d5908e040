import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { rounded } from '../../figures.js';
import { repeat } from '../load.js';
import type { Workbench } from '../workbench.js';

const STREAMS = 5000;
const SETTLE_MS = 20_000;

/** Each stream follows a task of its own, which stays queued because the worker stops after the ingest. */
export async function manyStreams(bench: Workbench): Promise<void> {
  const worker = await bench.site.spawn({ role: 'worker' });
  await bench.open({ role: 'api' });
  await worker.stop();
  const urls: string[] = [];
  await repeat(STREAMS, async () => urls.push((await bench.submit(0)).eventsUrl));
  const before = await footprint(bench);

  let open = 0;
  await repeat(STREAMS, async () => {
    const { statusCode, body } = await bench.request(urls.pop() ?? '');
    if (statusCode !== 200) throw new Error(await body.text());
    await once(body, 'data');
    open++;
    body.on('error', () => undefined).on('close', () => open--);
  });
  const atOnce = await footprint(bench);
  await sleep(SETTLE_MS);
  console.table({
    'no stream': before,
    'just opened': atOnce,
    [`${open} streams, later`]: await footprint(bench),
  });
}

async function footprint(bench: Workbench) {
  const connections = await bench.site.sql(
    `SELECT FROM pg_stat_activity
     WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`,
  );
  return {
    'resident MB': rounded(await bench.residentMegabytes()),
    'database connections': connections.length,
  };
}
