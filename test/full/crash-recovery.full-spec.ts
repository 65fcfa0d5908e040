import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { DEFAULT_SCOPE, Deployment, eventually, until } from '../support/index.js';
import { openEventSource } from '../support/streams.js';
import { ANSWER, historyOf, MANUAL, QUESTION, versionsUpTo } from '../support/task-history.js';

const ONE_RUN = ['task.created', 'task.claimed', 'task.completed'];

let site;
let api;
let worker;
let redis;
let runs;

beforeAll(async () => {
  site = await Deployment.create({
    env: { FOOTNOTE_LEASE_MS: '6000', FOOTNOTE_BACKLOG_LIMIT: '30', FOOTNOTE_CONCURRENCY: '1' },
  });
  [api, worker] = await Promise.all([
    site.spawn({ role: 'api', env: { FOOTNOTE_RATE_LIMIT: '5' } }),
    site.spawn({ role: 'worker' }),
  ]);
  await site.api.putDocument('courier.md', MANUAL);
  await site.api.ask(QUESTION);
  // A task ends before its message is acknowledged, which would set off the first test's fault.
  await eventually(
    async () => (await site.sql('SELECT FROM outbox WHERE handled_at IS NULL')).length === 0,
  );
  redis = new Redis(site.redis.url);
  runs = new Queue('runs', { connection: redis, prefix: 'footnote' });
});
afterAll(async () => {
  await runs.close();
  redis.disconnect();
  await site.stop();
});

const post = (as, key = randomUUID()) =>
  as.post(
    '/v1/research-tasks',
    { question: QUESTION, corpusScope: [DEFAULT_SCOPE] },
    { headers: { 'idempotency-key': key } },
  );
const pass = async (scan) =>
  (await site.api.post('/v1/reconciliation/passes', { scans: [scan] })).body.scans[0].findings;
const findingsOn = async (resource) =>
  (await site.api.get('/v1/reconciliation/findings', { query: { resource } })).body.items;
const orderFor = async (taskId) =>
  (
    await site.sql(`SELECT * FROM outbox WHERE topic = 'task.run' AND payload->>'taskId' = $1`, [
      taskId,
    ])
  )[0];

async function inOrderOfRuns(tasks) {
  const started = await site.sql('SELECT task_id FROM runs ORDER BY started_at');
  return started.flatMap(({ task_id }) => tasks.filter(({ taskId }) => taskId === task_id));
}

/** Occupies the worker's one slot until `disarm`. */
async function busyWorker() {
  const fault = await worker.arm('run.retrieval', { action: 'pause' });
  await site.api.submit(QUESTION);
  await fault.reached;
  return fault;
}

it('makes one task, run, artifact and terminal event when the response, the publish mark and the acknowledgement are all lost', async () => {
  const key = randomUUID();
  const deliveries = await worker.arm('run.before-claim', { action: 'pause', times: Infinity });
  const lostAck = await worker.arm('outbox.before-ack', { action: 'throw', subject: 'task.run' });
  const lostMark = await api.arm('outbox.after-publish', { action: 'throw' });
  const lostResponse = await api.arm('task.after-create', { action: 'throw' });

  expect((await post(site.api, key)).status).toBe(500);
  const { body: task } = await post(site.api, key);
  expect(task.taskId).toBe(await lostResponse.reached);
  await lostMark.reached;
  const order = await orderFor(task.taskId);
  await until(async () =>
    (await findingsOn(order.id)).find(({ scan }) => scan === 'unpublished-messages'),
  );

  await deliveries.release();
  await lostAck.reached;
  await eventually(() => deliveries.hits.length === 2);
  await deliveries.disarm();
  await until(async () => (await orderFor(task.taskId)).handled_at);

  expect(await site.sql('SELECT id, status FROM tasks WHERE idempotency_key = $1', [key])).toEqual([
    { id: task.taskId, status: 'completed' },
  ]);
  const { events, runs: begun, artifacts } = await historyOf(site, task.taskId);
  expect([events, begun.length, artifacts.length]).toEqual([ONE_RUN, 1, 1]);
});

it('completes with the artifact that it had written when the terminal commit fails, and shows nobody completed early', async () => {
  const failing = await worker.arm('terminal.before-commit', { action: 'throw', times: Infinity });
  const { taskId, eventsUrl, resultUrl } = await site.api.submit(QUESTION);
  const stream = openEventSource(site.api, eventsUrl);
  // The run, its own recovery, and then a scan after the lease has expired.
  await eventually(() => failing.hits.length >= 3);

  const { artifacts: written } = await historyOf(site, taskId);
  expect((await site.api.get(resultUrl)).body).toMatchObject({ status: 'running', result: null });
  expect((await site.api.get(`${resultUrl}/report`)).status).toBe(404);
  expect(stream.events.filter(({ status }) => status === 'completed')).toEqual([]);

  await failing.disarm();
  const task = await site.api.waitForTask(taskId);
  await eventually(() => stream.events.at(-1)?.artifactSha256 === written[0].sha256);
  stream.close();
  expect(task).toMatchObject({
    attempt: 1,
    runId: written[0].run_id,
    result: { answer: ANSWER, artifact: { sha256: written[0].sha256 } },
  });
  expect(await historyOf(site, taskId)).toMatchObject({ events: ONE_RUN, artifacts: written });
  await until(async () =>
    (await findingsOn(taskId)).find(
      ({ scan, outcome }) => scan === 'uncommitted-artifacts' && outcome === 'repaired',
    ),
  );
});

it('stays running while the artifact store fails, and retries under the same token', async () => {
  await worker.arm('artifact.write', { action: 'throw', times: 2 });
  const { task } = await site.api.ask(QUESTION);
  expect(await historyOf(site, task.taskId)).toMatchObject({
    events: ONE_RUN,
    artifacts: [{ run_id: task.runId }],
  });
});

it('never completes with an artifact that reads back altered', async () => {
  const fault = await worker.arm('run.artifact-verification', { action: 'pause' });
  const { taskId } = await site.api.submit(QUESTION);
  await fault.reached;
  await site.sql(`UPDATE artifacts SET bytes = bytes || ' ' WHERE task_id = $1`, [taskId]);
  await fault.disarm();
  const task = await site.api.waitForTask(taskId);
  expect(task).toMatchObject({ status: 'completed', attempt: 2, result: { answer: ANSWER } });
  expect((await historyOf(site, taskId)).artifacts).toEqual([
    { run_id: task.runId, sha256: task.result.artifact.sha256 },
  ]);
});

it('fails a task after five attempts, with a message that says what to do', async () => {
  await worker.arm('run.validation', { action: 'throw', times: 5 });
  const { task } = await site.api.ask(QUESTION);
  expect(task).toMatchObject({
    status: 'failed',
    attempt: 5,
    terminalCode: 'ATTEMPTS_EXHAUSTED',
    result: null,
  });
  expect(task.error).toEqual({
    code: 'ATTEMPTS_EXHAUSTED',
    message: expect.stringContaining('Ask again with a new idempotency key'),
  });
});

it("pages a task's runs, oldest first, alike in REST and GraphQL", async () => {
  await worker.arm('run.validation', { action: 'throw', times: 2 });
  const { task } = await site.api.ask(QUESTION);
  const first = (await site.api.get(`${task.resultUrl}/runs`, { query: { limit: 2 } })).body;
  expect(first.items.map(({ attempt }) => attempt)).toEqual([1, 2]);
  const { data } = await site.api.graphql(`{
    researchTask(taskId: "${task.taskId}") {
      runs(cursor: "${first.nextCursor}") { items { attempt } nextCursor }
    }
  }`);
  expect(data.researchTask.runs).toEqual({ items: [{ attempt: 3 }], nextCursor: null });
  const { errors } = await site.api.graphql(
    `{ researchTask(taskId: "${task.taskId}") { runs(limit: 101) { nextCursor } } }`,
  );
  expect(errors).toMatchObject([{ extensions: { code: 'INVALID_REQUEST' } }]);
});

it('escalates a known message id that comes with another payload, and acts on the stored one', async () => {
  const busy = await busyWorker();
  const { taskId } = await site.api.submit(QUESTION);
  const { id } = await orderFor(taskId);
  const job = await until(() => runs.getJob(id));
  await job.updateData({ ...job.data, payload: { ...job.data.payload, version: 7 } });
  await busy.disarm();
  expect((await site.api.waitForTask(taskId)).status).toBe('completed');
  await eventually(async () =>
    expect(await findingsOn(id)).toContainEqual(
      expect.objectContaining({ scan: 'lost-messages', outcome: 'escalated' }),
    ),
  );
});

it('sends a message for a queued task that has none', async () => {
  const fault = await api.arm('outbox.before-publish', { action: 'pause' });
  const busy = await worker.arm('outbox.before-publish', { action: 'throw', times: Infinity });
  const { taskId } = await site.api.submit(QUESTION);
  await site.sql('DELETE FROM outbox WHERE id = $1', [(await orderFor(taskId)).id]);
  await pass('forgotten-tasks');
  await until(async () =>
    (await findingsOn(taskId)).find(({ scan }) => scan === 'forgotten-tasks'),
  );
  await Promise.all([fault.disarm(), busy.disarm()]);
  await site.api.waitForTask(taskId);
  expect((await historyOf(site, taskId)).events).toEqual(ONE_RUN);
});

it('does not take a message for lost whose mark was still on its way', async () => {
  const scheduled = await worker.arm('scan.scheduled', {
    action: 'pause',
    subject: 'lost-messages',
  });
  const { task } = await site.api.ask(QUESTION);
  const { id } = await until(async () => {
    const order = await orderFor(task.taskId);
    return order.handled_at && order;
  });
  await scheduled.reached;
  // BullMQ keeps a job whose worker has not let go of it yet.
  await eventually(async () => {
    await runs.remove(id);
    expect(await runs.getJob(id)).toBeUndefined();
  });
  await site.sql(
    `UPDATE outbox SET handled_at = NULL, published_at = now() - interval '1 minute' WHERE id = $1`,
    [id],
  );

  const suspicion = await api.arm('outbox.before-recheck', { action: 'pause' });
  const findings = pass('lost-messages');
  await suspicion.reached;
  await site.sql('UPDATE outbox SET handled_at = now() WHERE id = $1', [id]);
  await suspicion.disarm();

  expect([await findings, await runs.getJob(id)]).toEqual([[], undefined]);
  await scheduled.disarm();
});

it('never serves a damaged report that has no other copy, and alerts once', async () => {
  const { task } = await site.api.ask(QUESTION);
  await site.sql(`UPDATE tasks SET artifact_sha256 = repeat('0', 64) WHERE id = $1`, [task.taskId]);
  expect((await site.api.get(task.result.reportUrl)).body).toMatchObject({
    status: 503,
    code: 'ARTIFACT_DAMAGED',
  });
  expect((await site.api.get(task.resultUrl)).body.result).toEqual({
    availability: 'damaged',
    reportUrl: task.result.reportUrl,
    artifact: expect.anything(),
  });

  const { code, stdout } = await site.cli(['reconcile', 'damaged-artifacts']);
  expect([code, stdout]).toEqual([4, expect.stringContaining(task.taskId)]);
  const { data } = await site.api.graphql(
    'mutation { reconcile(input: { scans: ["damaged-artifacts"] }) { scans { findings { resource outcome } } } }',
  );
  expect(data.reconcile.scans).toEqual([
    { findings: [{ resource: task.taskId, outcome: 'escalated' }] },
  ]);
  expect(await site.sql('SELECT action FROM audit_log WHERE resource = $1', [task.taskId])).toEqual(
    [{ action: 'finding.escalated' }],
  );
});

it("refuses a batch past the backlog limit, while replays, cancels and another's single question go through", async () => {
  const [batch, single] = [
    await site.keyFor({ roles: ['asker', 'operator'] }),
    await site.keyFor(),
  ];
  const busy = await busyWorker();
  const waiting = [];
  for (const n of versionsUpTo(29)) waiting.push((await post(batch, `batch-${n}`)).body);

  const refused = await post(batch);
  expect([refused.status, refused.body.code, refused.headers.get('retry-after')]).toEqual([
    429,
    'BACKLOG_FULL',
    '5',
  ]);
  expect((await post(batch, 'batch-3')).body.taskId).toBe(waiting[3].taskId);
  const { body: urgent } = await post(single);
  expect((await batch.post(`${waiting.pop().resultUrl}/cancellation`)).body.status).toBe(
    'cancelled',
  );
  await until(async () => runs.getJob((await orderFor(urgent.taskId)).id));

  await busy.disarm();
  for (const { taskId } of [...waiting, urgent]) await site.api.waitForTask(taskId, 'completed');
  const order = await inOrderOfRuns([...waiting, urgent]);
  expect(order.slice(0, 2)).toEqual([waiting[0], urgent]);
});

it("keeps a caller's late task behind the rest of its batch, and lets two batches take turns", async () => {
  const roles = ['asker', 'operator'];
  const early = await site.keyFor({ roles });
  // Turns go by key, so it makes no difference that one program holds both.
  const late = await site.keyFor({ roles, subject: early.subject });
  const queue = async (as, name) => {
    const { body: task } = await post(as);
    await until(async () => runs.getJob((await orderFor(task.taskId)).id));
    return { ...task, name };
  };
  const busy = await busyWorker();
  const tasks = [];
  for (const n of versionsUpTo(8)) tasks.push(await queue(early, `early ${n}`));
  for (const { resultUrl } of tasks.splice(0, 6)) await early.post(`${resultUrl}/cancellation`);
  // The backlog is counted again once the last count is 250 ms old.
  await sleep(300);
  tasks.push(await queue(early, 'early 9'));
  for (const n of versionsUpTo(3)) tasks.push(await queue(late, `late ${n}`));

  await busy.disarm();
  for (const { taskId } of tasks) await site.api.waitForTask(taskId, 'completed');
  expect((await inOrderOfRuns(tasks)).map(({ name }) => name).join(', ')).toBe(
    'late 0, early 6, late 1, early 7, late 2, early 8, late 3, early 9',
  );
});

it('limits the rate of one key, but not its replays and cancels, and not operators', async () => {
  const eager = await site.keyFor();
  const { body: first } = await post(eager, 'first');
  await redis.set(`footnote:rate:${eager.keyId}`, 5, 'EX', 600);
  await redis.set('footnote:rate:admin-key', 5, 'EX', 600);
  for (const { status, body, headers } of [await post(eager), await eager.get(first.resultUrl)]) {
    expect([status, body.code, headers.get('retry-after')]).toEqual([429, 'RATE_LIMITED', '1']);
  }
  expect((await post(eager, 'first')).body.taskId).toBe(first.taskId);
  expect((await eager.post(`${first.resultUrl}/cancellation`)).status).toBe(200);
  expect((await site.api.get(first.resultUrl)).status).toBe(200);
});

it('prunes old handled messages with their inbox rows, and keeps unhandled ones', async () => {
  await site.sql(`
    INSERT INTO outbox (id, topic, queue, payload, payload_sha256, traceparent, priority, available_at, published_at, handled_at)
    VALUES ('msg-0001', 'task.run', 'runs', '{}', '', '', 0, now(), now(), now()),
           ('msg-0002', 'task.run', 'runs', '{}', '', '', 0, now() + '1 day', NULL, NULL);
    INSERT INTO inbox VALUES ('msg-0001', 'runner', ''), ('msg-0002', 'runner', '')`);
  await pass('old-messages');
  expect(
    await site.sql(
      `SELECT id FROM outbox WHERE id < 'msg-001' UNION ALL SELECT message_id FROM inbox WHERE message_id < 'msg-001'`,
    ),
  ).toEqual([{ id: 'msg-0002' }, { id: 'msg-0002' }]);
  expect(
    (await site.sql('SELECT FROM outbox WHERE handled_at IS NOT NULL')).length,
  ).toBeGreaterThan(0);
});

it('serves only health and metrics from a worker', async () => {
  const at = site.api.at(worker.url);
  expect((await at.get('/health/ready')).body.checks).toMatchObject({ consuming: true });
  for (const path of ['/v1/research-tasks', '/graphql', '/openapi.json', '/admin/queues'])
    expect((await at.get(path)).status).toBe(404);
});
