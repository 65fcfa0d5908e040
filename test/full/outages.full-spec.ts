import { setTimeout as sleep } from 'node:timers/promises';
import { accepted, Deployment, eventually, installRelease, until } from '../support/index.js';
import { openEventSource, subscribe } from '../support/streams.js';
import { historyOf, MANUAL, QUESTION, versionsUpTo } from '../support/task-history.js';

const LEASE_MS = 4000;
const ONE_RUN = ['task.created', 'task.claimed', 'task.completed'];

let site;
let api;

beforeAll(async () => {
  const env = {
    FOOTNOTE_LEASE_MS: String(LEASE_MS),
    FOOTNOTE_DRAIN_MS: '500',
    FOOTNOTE_OUTBOX_ESCALATE_MS: '2000',
  };
  site = await Deployment.start({ role: 'api', env, ownPostgres: true });
  api = site.process;
  await site.api.putDocument('courier.md', MANUAL);
});
afterEach(() => Promise.all(site.processes.filter((one) => one !== api).map((one) => one.kill())));
afterAll(() => site.stop());

const worker = (options = {}) => site.spawn({ role: 'worker', ...options });
const holding = (point) => ({ faults: { [point]: { action: 'pause', times: Infinity } } });
const submitMany = (count) =>
  Promise.all(versionsUpTo(count - 1).map(() => site.api.submit(QUESTION)));
const readiness = async ({ url }) => (await site.api.at(url).get('/health/ready')).status;

/** A killed worker can leave messages unpublished, and with no worker nothing scans for them. */
function publishEverything() {
  return eventually(async () => {
    await site.api.post('/v1/reconciliation/passes', { scans: ['unpublished-messages'] });
    return (await site.sql('SELECT FROM outbox WHERE published_at IS NULL')).length === 0;
  });
}

async function expectCompletedOnce(tasks) {
  for (const { taskId } of tasks) {
    const { status, version, runId } = await site.api.waitForTask(taskId);
    const { events, versions, artifacts } = await historyOf(site, taskId);
    expect([status, events.filter((type) => type === 'task.completed').length, versions]).toEqual([
      'completed',
      1,
      versionsUpTo(version),
    ]);
    expect(artifacts).toMatchObject([{ run_id: runId }]);
  }
}

it('accepts tasks while Redis is away for 15 s, says so, and consumes again without a restart', async () => {
  const consumer = await worker();
  await site.redis.stop('SIGKILL');
  const away = sleep(15_000);
  const tasks = await submitMany(10);
  await eventually(async () =>
    expect([await readiness(api), await readiness(consumer)]).toEqual([200, 503]),
  );
  await until(
    async () =>
      (
        await site.api.get('/v1/reconciliation/findings', {
          query: { scan: 'unpublished-messages', outcome: 'escalated' },
        })
      ).body.items[0],
  );
  await away;
  await site.redis.start();
  await expectCompletedOnce([...tasks, await site.api.submit(QUESTION)]);
  await eventually(async () => expect(await readiness(consumer)).toBe(200));
});

it('finishes 100 queued tasks once after Redis is flushed, and warns of an eviction policy', async () => {
  const tasks = await submitMany(100);
  await publishEverything();
  await site.redis.flush();
  await site.redis.call('CONFIG', 'SET', 'maxmemory-policy', 'allkeys-lru');
  const consumer = await worker();
  await expectCompletedOnce(tasks);
  expect(consumer.output).toContain('eviction policy allkeys-lru');
});

it('fails and repeats nothing in a backlog older than every timeout', async () => {
  const tasks = await submitMany(20);
  await publishEverything();
  await site.sql(`
    UPDATE tasks SET created_at = created_at - interval '1 day', updated_at = updated_at - interval '1 day' WHERE status = 'queued';
    UPDATE outbox SET available_at = now() - interval '1 day', published_at = now() - interval '1 day' WHERE handled_at IS NULL`);
  const slow = await worker({ env: { FOOTNOTE_CONCURRENCY: '1' }, ...holding('run.before-claim') });
  await slow.faults['run.before-claim'].reached;
  const { scans } = accepted(
    await site.api.post('/v1/reconciliation/passes', {
      scans: ['lost-messages', 'forgotten-tasks', 'expired-leases'],
    }),
  );
  // The killed workers of earlier tests leave messages that really are lost.
  const taskIds = tasks.map(({ taskId }) => taskId);
  const orders = await site.sql(`SELECT id FROM outbox WHERE payload->>'taskId' = ANY($1)`, [
    taskIds,
  ]);
  const backlog = [...taskIds, ...orders.map(({ id }) => id)];
  const found = scans.flatMap(({ findings }) => findings.map(({ resource }) => resource));
  expect(orders).toHaveLength(20);
  expect(found.filter((resource) => backlog.includes(resource))).toEqual([]);
  await slow.faults['run.before-claim'].disarm();
  for (const { taskId } of tasks) {
    await site.api.waitForTask(taskId);
    expect((await historyOf(site, taskId)).events).toEqual(ONE_RUN);
  }
});

it('keeps the lease of a run that takes three of them', async () => {
  const patient = await worker(holding('run.validation'));
  const { taskId } = await site.api.submit(QUESTION);
  await patient.faults['run.validation'].reached;
  await sleep(3 * LEASE_MS);
  await patient.faults['run.validation'].disarm();
  await site.api.waitForTask(taskId);
  expect((await historyOf(site, taskId)).events).toEqual(ONE_RUN);
});

it.each(['run.validation', 'terminal.before-commit'])(
  'refuses the late writes of a worker that was suspended at %s',
  async (point) => {
    const sleeper = await worker(holding(point));
    const task = await site.api.submit(QUESTION);
    await sleeper.faults[point].reached;
    await sleeper.kill('SIGSTOP');
    await worker();
    await expectCompletedOnce([task]);
    const before = await historyOf(site, task.taskId);
    await sleeper.kill('SIGCONT');
    await sleeper.faults[point].disarm();
    await until(() => sleeper.logs.find(({ msg }) => msg === 'A run did not finish'));
    expect(await sleeper.stop()).toBe(0);
    expect(await historyOf(site, task.taskId)).toEqual(before);
  },
);

it('takes the locks from a process that froze in a transaction', async () => {
  const point = 'corpus.before-publish-commit';
  const frozen = await site.spawn({ role: 'api', ...holding(point) });
  const stuck = site.api
    .at(frozen.url)
    .put('/v1/corpora/locked/documents/a.md', Buffer.from('Lost.'));
  await frozen.faults[point].reached;
  await frozen.kill('SIGSTOP');

  accepted(await site.api.put('/v1/corpora/locked/documents/b.md', Buffer.from('Published.')));

  await frozen.kill('SIGCONT');
  await frozen.faults[point].disarm();
  expect((await stuck).body).toMatchObject({ status: 503, code: 'DEPENDENCY_UNAVAILABLE' });
});

it('cancels a task whose worker died while it was cancelling', async () => {
  const doomed = await worker(holding('run.validation'));
  const { taskId, resultUrl } = await site.api.submit(QUESTION);
  await doomed.faults['run.validation'].reached;
  await site.api.post(`${resultUrl}/cancellation`);
  await doomed.kill();
  const pass = async () =>
    accepted(
      await site.api.post('/v1/reconciliation/passes', { scans: ['stranded-cancellations'] }),
    ).scans[0].findings;
  const found = await until(async () => {
    const concurrent = (await Promise.all([pass(), pass(), pass()])).flat();
    return concurrent.length > 0 && concurrent;
  });
  expect(found).toMatchObject([{ resource: taskId, outcome: 'repaired' }]);
  expect((await historyOf(site, taskId)).events).toEqual([
    'task.created',
    'task.claimed',
    'task.cancelling',
    'task.cancelled',
  ]);
});

it('fails a task that kills its worker every time, and takes no other task with it', async () => {
  const poison = await site.api.submit('Which port kills the dispatcher?');
  const bystanders = await submitMany(5);
  const hasFailed = async () => (await site.api.get(poison.resultUrl)).body.status === 'failed';
  // Bystanders are held in mid-run for as long as the poison runs beside them.
  const isAlone = async () =>
    (
      await site.sql(
        "SELECT FROM tasks WHERE id = $1 AND lost_leases + (status = 'running')::int >= 2",
        [poison.taskId],
      )
    ).length > 0;
  while (!(await hasFailed())) {
    const kill = { 'run.validation': { action: 'kill', subject: poison.question } };
    const hold = (await isAlone()) ? {} : holding('run.commit').faults;
    await worker({ faults: { ...kill, ...hold } }).catch(() => undefined);
    await eventually(async () => !site.processes.at(-1).running || (await hasFailed()));
  }
  expect(await site.api.waitForTask(poison.taskId)).toMatchObject({
    attempt: 5,
    error: { code: 'ATTEMPTS_EXHAUSTED', message: expect.stringContaining('its worker died') },
  });
  await expectCompletedOnce(bystanders);
}, 600_000);

it('keeps the API and its streams alive through a restart of Postgres', async () => {
  const consumer = await worker(holding('run.validation'));
  const task = await site.api.submit(QUESTION);
  const [stream, subscription] = [
    openEventSource(site.api, task.eventsUrl),
    subscribe(site.api, task.taskId),
  ];
  await eventually(() => stream.events.length > 1 && subscription.events.length > 1);
  await site.postgres.stop('SIGQUIT');
  expect((await site.api.get(task.resultUrl)).body).toMatchObject({
    status: 503,
    code: 'DEPENDENCY_UNAVAILABLE',
  });
  expect(await readiness(api)).toBe(503);
  await consumer.faults['run.validation'].disarm();
  await site.postgres.start();
  await Promise.all([stream.closed, subscription.done]);
  const { version } = await site.api.waitForTask(task.taskId, 'completed');
  for (const { events } of [stream, subscription])
    expect(events.map((event) => event.version)).toEqual(versionsUpTo(version));
});

it.each(['up', 'down'])(
  'exits on SIGTERM with ten streams open and Redis %s, and its tasks finish elsewhere',
  async (redis) => {
    const leaver = await site.spawn({ role: 'all', ...holding('run.validation') });
    const tasks = await submitMany(10);
    const streams = tasks.map(({ eventsUrl }) =>
      openEventSource(site.api.at(leaver.url), eventsUrl),
    );
    await eventually(() =>
      streams.every(({ events }) => events.some(({ type }) => type === 'task.claimed')),
    );
    if (redis === 'down') await site.redis.stop('SIGKILL');
    expect(await leaver.stop()).toBe(0);
    streams.forEach((stream) => stream.close());
    if (redis === 'down') await site.redis.start();
    await worker();
    await expectCompletedOnce(tasks);
    const [{ used }] = await site.sql(
      'SELECT sum(failed_attempts)::int AS used FROM tasks WHERE id = ANY($1)',
      [tasks.map(({ taskId }) => taskId)],
    );
    expect(used).toBe(0);
  },
);

it('ends a run at its deadline, whatever its heartbeats', async () => {
  await installRelease(site, { bundle: { runDeadlineMs: 1000, maxAttempts: 2 } });
  await worker(holding('run.validation'));
  const { task } = await site.api.ask(QUESTION);
  expect(task).toMatchObject({
    status: 'failed',
    attempt: 2,
    error: { message: expect.stringContaining('past its deadline') },
  });
});
