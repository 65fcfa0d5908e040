import { setTimeout as sleep } from 'node:timers/promises';
import { ModelServer, report } from '../../../test/support/model-server.js';
import { rounded } from '../../figures.js';
import type { Workbench } from '../workbench.js';

const MODEL_MS = 500;
const WORKERS = 4;
/** Low enough that the model, and not the machine's cores, bounds a worker. */
const RUNS_PER_WORKER = 4;
const TASKS_PER_SLOT = 20;

/** A stand-in model takes its time and then abstains. */
export async function workerScaling(bench: Workbench): Promise<void> {
  const model = await ModelServer.start();
  model.chat.always(() => sleep(MODEL_MS, report()));
  Object.assign(bench.site.env, model.settings('chat'), {
    FOOTNOTE_CONCURRENCY: String(RUNS_PER_WORKER),
  });
  try {
    await bench.site.spawn({ role: 'worker' });
    await bench.open({ role: 'api' });
    const one = await rateOf(bench, 1);
    for (let more = 1; more < WORKERS; more++) await bench.site.spawn({ role: 'worker' });
    const many = await rateOf(bench, WORKERS);
    console.table({
      'one worker, per second': rounded(one),
      [`${WORKERS} workers, per second`]: rounded(many),
      ratio: rounded(many / one),
    });
  } finally {
    await model.stop();
  }
}

async function rateOf(bench: Workbench, workers: number): Promise<number> {
  const slots = workers * RUNS_PER_WORKER;
  await bench.answersPerSecond(4 * slots, 2 * slots);
  return bench.answersPerSecond(TASKS_PER_SLOT * slots, 2 * slots);
}
