// The peer: a queued DBOS workflow of four empty steps, called in-process with no HTTP in front.
import { setTimeout as sleep } from 'node:timers/promises';
import { DBOS } from '@dbos-inc/dbos-sdk';
import pg from 'pg';
import { millisecondsFor } from '../figures.js';
import { CALLERS, oneAtATime, repeat } from './load.js';

const QUEUE = 'bench';
/** Its default of a second would make it look far slower one at a time. */
const POLL_MS = 10;

const databaseUrl = process.argv[2];
const ran = new Map<number, () => void>();
let lastNumber = 0;

const workflow = DBOS.registerWorkflow(
  async (number: number) => {
    for (const name of ['one', 'two', 'three', 'four'])
      await DBOS.runStep(() => Promise.resolve(null), { name });
    ran.get(number)?.();
  },
  { name: 'empty' },
);

DBOS.setConfig({
  name: 'peer',
  systemDatabaseUrl: databaseUrl,
  systemDatabasePoolSize: 10,
  // Otherwise it sends a SET on each new connection without waiting for it, and `pg` warns of that.
  systemDatabaseIdleTransactionTimeoutMs: 0,
  logLevel: 'error',
  runAdminServer: false,
});
await DBOS.launch();
await DBOS.registerQueue(QUEUE, { workerConcurrency: CALLERS, minPollingIntervalMs: POLL_MS });
const database = new pg.Client(databaseUrl);
await database.connect();

/** Enqueues without waiting for results, which suits it best, and ends when all are committed. */
async function complete(count: number): Promise<void> {
  const [ids, bodies] = [[] as string[], [] as Promise<void>[]];
  await repeat(count, async () => {
    const number = ++lastNumber;
    bodies.push(new Promise((resolve) => ran.set(number, resolve)));
    ids.push((await DBOS.startWorkflow(workflow, { queueName: QUEUE })(number)).workflowID);
  });
  await Promise.all(bodies);
  ran.clear();
  const unfinished = `SELECT FROM dbos.workflow_status WHERE workflow_uuid = ANY($1) AND status <> 'SUCCESS' LIMIT 1`;
  while ((await database.query(unfinished, [ids])).rowCount) await sleep(1);
}

async function measure(order: { together?: number; oneAtATime?: number }) {
  const { together } = order;
  if (together) return (1000 * together) / (await millisecondsFor(() => complete(together)));
  return oneAtATime(order.oneAtATime ?? 0, () => complete(1));
}

process.on('message', (order: object) => void measure(order).then((it) => process.send?.(it)));
process.send?.('ready');
