import { eventually } from '../../../test/support/index.js';
import { median, millisecondsFor, rounded } from '../../figures.js';
import type { Workbench } from '../workbench.js';

const STARTS = 3;

/** From the start of a process, on a database that holds the corpus. */
export async function warmStart(bench: Workbench): Promise<void> {
  await bench.open();
  const { site } = bench;
  const [ready, answered] = [[] as number[], [] as number[]];
  for (let start = 0; start < STARTS; start++) {
    await site.process.stop();
    const readyMs = await millisecondsFor(async () => {
      await site.spawn();
      await eventually(async () => (await site.api.get('/health/ready')).status === 200);
    });
    ready.push(readyMs);
    answered.push(readyMs + (await millisecondsFor(bench.ask)));
  }
  console.table({
    'ready, ms': rounded(median(ready)),
    'first answer, ms': rounded(median(answered)),
  });
}
