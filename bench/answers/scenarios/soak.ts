import { rounded } from '../../figures.js';
import { CALLERS } from '../load.js';
import type { Workbench } from '../workbench.js';

const MINUTES = 10;

/** Full load without a pause, with the process's memory at the end of each minute. */
export async function soak(bench: Workbench): Promise<void> {
  await bench.open();
  const minutes: Record<string, object> = {};
  for (let minute = 1; minute <= MINUTES; minute++) {
    const until = Date.now() + 60_000;
    let answers = 0;
    const loop = async () => {
      for (; Date.now() < until; answers++) await bench.ask();
    };
    await Promise.all(Array.from({ length: CALLERS }, loop));
    minutes[`minute ${minute}`] = {
      answers,
      'resident MB': rounded(await bench.residentMegabytes()),
    };
  }
  console.table(minutes);
}
