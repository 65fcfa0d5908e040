// npm run bench:fairness: how long one key's question takes while another key's batch, or a flood
// of visitors, is under way.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { accepted, type Api, Deployment } from '../../test/support/index.js';
import { ModelServer, report } from '../../test/support/model-server.js';
import { createWidget, visitorOf } from '../../test/support/visitors.js';
import { median, millisecondsFor, rounded } from '../figures.js';
import { madeUpManual } from '../ingest/made-up-manual.js';
import { usageOf } from '../process-usage.js';

const BATCH = 40;
const VISITORS = 400;
const MODEL_MS = 250;
const FACT = 'The cache listens on port 6379.';
const QUESTION = 'Which port does the cache listen on?';

async function ask(api: Api, scope: string): Promise<void> {
  const request = { question: QUESTION, corpusScope: [scope] };
  const headers = { 'idempotency-key': randomUUID(), prefer: 'wait=60' };
  const { taskId, status } = accepted(await api.post('/v1/research-tasks', request, { headers }));
  if (status !== 'completed') await api.waitForTask(taskId, 'completed');
}

/** Does what must come first, and resolves to the function that sends the batch. */
type Load = (site: Deployment) => Promise<() => Promise<unknown>>;

async function batchOfOneKey(site: Deployment, scope = 'small') {
  const busy = await site.keyFor();
  return () => Promise.all(Array.from({ length: BATCH }, () => ask(busy, scope)));
}

/** Each visitor has its own address, so only the widget's limits stop them. Most are refused. */
async function floodOfVisitors({ api }: Deployment) {
  const { widgetId } = await createWidget(api, { scopes: ['small'] });
  const visit = async (_: unknown, number: number) => {
    await sleep(number * 25);
    const address = { 'x-forwarded-for': `10.0.${number >> 8}.${number & 255}` };
    const headers = { ...address, 'idempotency-key': randomUUID(), prefer: 'wait=60' };
    const visitor = await visitorOf(api, widgetId, address);
    await visitor.post('/v1/research-tasks', { question: QUESTION }, { headers });
  };
  return () => Promise.all(Array.from({ length: VISITORS }, visit));
}

async function measure(env: Record<string, string>, load: Load) {
  const site = await Deployment.start({ env: { FOOTNOTE_MODELS: 'off', ...env } });
  try {
    const other = await site.keyFor();
    await site.api.putDocument('cache.md', FACT, { scope: 'small' });
    const single = () => millisecondsFor(() => ask(other, 'small'));
    const alone = median([await single(), await single(), await single()]);

    const send = await load(site);
    let isOver = false;
    const batch = millisecondsFor(send).finally(() => (isOver = true));
    const beside: number[] = [];
    do beside.push(await sleep(200).then(single));
    while (!isOver);

    const [{ lost, taken }] = await site.sql(
      'SELECT sum(lost_leases)::int AS lost, count(*) FILTER (WHERE subject <> $1)::int AS taken FROM tasks',
      [other.subject],
    );
    return {
      'alone, ms': rounded(alone),
      'beside, median': rounded(median(beside)),
      'beside, worst': rounded(Math.max(...beside)),
      'batch, ms': rounded(await batch),
      'questions taken': taken,
      'leases lost': lost,
      MB: rounded((await usageOf(site.process)).megabytes),
    };
  } finally {
    await site.stop();
  }
}

function behindNewIndex() {
  return measure({}, async (site) => {
    const text = [...Object.values(madeUpManual(5600)), '## Cache', FACT].join('\n\n');
    await site.api.putDocument('manual.md', text, { scope: 'large' });
    return batchOfOneKey(site, 'large');
  });
}

async function behindModel(callsAtOnce: number, load: Load = batchOfOneKey) {
  const models = await ModelServer.start();
  const inTurn = pLimit(callsAtOnce);
  models.chat.always(() => inTurn(() => sleep(MODEL_MS, report(FACT))));
  try {
    const env = { ...models.settings('chat'), FOOTNOTE_TRUSTED_PROXIES: '127.0.0.1/32' };
    return await measure(env, load);
  } finally {
    await models.stop();
  }
}

console.table({
  'a new 5 MB scope': await behindNewIndex(),
  'a model that takes one call at a time': await behindModel(1),
  'a model that takes every call at once': await behindModel(Infinity),
  'visitors, at a model that takes one call at a time': await behindModel(1, floodOfVisitors),
});
