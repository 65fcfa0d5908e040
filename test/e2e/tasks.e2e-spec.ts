import { createHash, randomUUID } from 'node:crypto';
import { DEFAULT_SCOPE, Deployment, problemOf } from '../support/index.js';
import {
  heldTask,
  ANSWER,
  historyOf,
  MANUAL,
  QUESTION,
  versionsUpTo,
} from '../support/task-history.js';

const TASKS = '/v1/research-tasks';
const REQUEST = { question: QUESTION, corpusScope: [DEFAULT_SCOPE] };

let site;
let asker;

beforeAll(async () => {
  site = await Deployment.start({ env: { FOOTNOTE_DB_POOL_SIZE: '2' } });
  await site.api.putDocument('courier.md', MANUAL);
  asker = await site.keyFor();
});
afterAll(() => site.stop());

const create = (body = REQUEST, headers = {}, api = asker) =>
  api.post(TASKS, body, { headers: { 'idempotency-key': randomUUID(), ...headers } });

describe('a batch of questions', () => {
  const submitMany = (count: number, scope: string) =>
    Promise.all(Array.from({ length: count }, () => asker.submit(QUESTION, { scope })));

  it('holds no slot and no lease while it waits for an index', async () => {
    const scope = 'slow-to-index';
    const building = await site.process.arm('index.before-analysis', {
      action: 'pause',
      subject: scope,
    });
    await site.api.putDocument('courier.md', MANUAL, { scope });
    const batch = await submitMany(40, scope);
    await building.reached;

    const other = await site.keyFor();
    expect((await other.ask(QUESTION)).report.answer).toBe(ANSWER);
    const states = () =>
      site.sql('SELECT DISTINCT status, attempt FROM tasks WHERE id = ANY($1)', [
        batch.map(({ taskId }) => taskId),
      ]);
    expect(await states()).toEqual([{ status: 'queued', attempt: 0 }]);

    await building.release();
    for (const { taskId } of batch) await asker.waitForTask(taskId);
    expect(await states()).toEqual([{ status: 'completed', attempt: 1 }]);
  });

  it('ends, and does not wait for ever, if its index cannot be built', async () => {
    const scope = 'never-indexed';
    await site.process.arm('index.before-analysis', {
      action: 'throw',
      subject: scope,
      times: Infinity,
    });
    await site.api.putDocument('courier.md', MANUAL, { scope });
    const { task } = await asker.ask(QUESTION, { scope });
    expect(task).toMatchObject({ status: 'failed', terminalCode: 'DEPENDENCY_UNAVAILABLE' });
  });

  it('loads a document once between its runs', async () => {
    const scope = 'loaded-once';
    await site.api.putDocument('courier.md', MANUAL, { scope });
    await asker.ask('Who painted that?', { scope });
    const loading = await site.process.arm('documents.before-load', {
      action: 'pause',
      subject: scope,
      times: Infinity,
    });
    const batch = await submitMany(5, scope);
    for (const { taskId } of batch) await asker.waitForTask(taskId, 'running');
    await loading.reached;
    await loading.disarm();
    for (const { taskId } of batch) await asker.waitForTask(taskId, 'completed');
    expect(loading.hits).toHaveLength(1);
  });
});

describe('asking', () => {
  it('accepts a task, and says where to follow it', async () => {
    const { status, headers, body } = await create();
    expect([status, headers.get('location'), headers.get('etag')]).toEqual([
      202,
      `${TASKS}/${body.taskId}`,
      '"task-version-0"',
    ]);
    expect(body).toMatchObject({
      status: 'queued',
      stage: 'queued',
      version: 0,
      progress: { completedSteps: 0, maximumSteps: 8 },
      eventsUrl: `${TASKS}/${body.taskId}/events`,
      corpora: [{ scope: DEFAULT_SCOPE, version: body.corpusVersion }],
      result: null,
      error: null,
    });
    await asker.waitForTask(body.taskId);
  });

  it('invariant 3: a completed task has a report that matches its hash, its run and the stored text', async () => {
    const { status, body: task } = await create(REQUEST, { prefer: 'wait=60' });
    expect([status, task.status, task.terminalCode, task.attempt]).toEqual([
      200,
      'completed',
      'GROUNDED_REPORT_VERIFIED',
      1,
    ]);
    const { bytes, body: report, headers } = await asker.get(task.result.reportUrl);
    expect(task.result.artifact).toMatchObject({
      sha256: createHash('sha256').update(bytes).digest('hex'),
      bytes: bytes.length,
    });
    expect(report).toMatchObject({
      taskId: task.taskId,
      runId: task.runId,
      corpusVersion: task.corpusVersion,
      answer: task.result.answer,
    });
    const [{ startOffset, endOffset, quote }] = report.claims[0].citations;
    expect([quote, [...MANUAL].slice(startOffset, endOffset).join('')]).toEqual([ANSWER, ANSWER]);
    expect(headers.get('cache-control')).toBe('no-store');
  });

  it('invariant 4: a no_answer report holds no claim', async () => {
    const { task, report } = await asker.ask('Which dispatcher flag enables Zanzibar-9 telemetry?');
    expect(task).toMatchObject({
      status: 'no_answer',
      terminalCode: 'NO_SUPPORTED_ANSWER',
      result: { answer: null },
    });
    expect(report).toMatchObject({
      status: 'no_answer',
      answer: null,
      claims: [],
      reason: expect.any(String),
    });
  });

  it('invariant 9: the control-plane ids are part of every run, and invariant 10: its end leads back to its steps', async () => {
    const { task, report } = await asker.ask(QUESTION);
    const { items: runs } = (await asker.get(`${task.resultUrl}/runs`)).body;
    const { runId, releaseId, policyBundleId, corpusVersion } = task;
    expect(runs).toMatchObject([
      { runId, releaseId, policyBundleId, corpusVersion, outcome: 'GROUNDED_REPORT_VERIFIED' },
    ]);
    expect(runs[0].trace.map(({ step }) => step)).toEqual(
      expect.arrayContaining([
        'retrieval',
        'planner',
        'validation',
        'artifact-write',
        'artifact-verification',
      ]),
    );
    expect(runs[0].trace.find(({ step }) => step === 'evidence').packed).toEqual(
      report.retrievalEvidence.selectedChunkIds,
    );
  });

  it('invariant 2: every change has one version, one event and the trace id of the request', async () => {
    const traceId = '4bf92f3577b34da6a3ce929d0e0e4736';
    const { body } = await create(REQUEST, {
      prefer: 'wait=60',
      traceparent: `00-${traceId}-00f067aa0ba902b7-01`,
    });
    const events = await site.sql(
      'SELECT version, trace_id FROM task_events WHERE task_id = $1 ORDER BY version',
      [body.taskId],
    );
    expect(events).toEqual(
      versionsUpTo(body.version).map((version) => ({ version, trace_id: traceId })),
    );
  });

  it('keeps to the corpus version that it pinned', async () => {
    const first = await site.api.putDocument('port.md', MANUAL, { scope: 'moving' });
    const fault = await site.process.arm('run.before-claim', { action: 'pause' });
    const { taskId } = await asker.submit(QUESTION, { scope: 'moving' });
    await site.api.putDocument('port.md', MANUAL.replace('7420', '9999'), { scope: 'moving' });
    await fault.disarm();
    expect(await asker.waitForTask(taskId)).toMatchObject({
      corpusVersion: first.corpusVersion,
      result: { answer: ANSWER },
    });
  });

  it('answers 202 when the wait runs out, and 304 only while there is no answer to withdraw', async () => {
    const fault = await site.process.arm('run.before-claim', { action: 'pause' });
    const { status, body, headers } = await create(REQUEST, { prefer: 'wait=1' });
    const unchanged = await asker.get(body.resultUrl, {
      headers: { 'if-none-match': headers.get('etag') },
    });
    expect([status, unchanged.status]).toEqual([202, 304]);
    expect(problemOf(await asker.get(`${body.resultUrl}/report`))).toEqual([
      404,
      'REPORT_NOT_FOUND',
    ]);
    await fault.disarm();
    const { version } = await asker.waitForTask(body.taskId);
    expect(
      (
        await asker.get(body.resultUrl, {
          headers: { 'if-none-match': `"task-version-${version}"` },
        })
      ).status,
    ).toBe(200);
  });

  it('finishes fifty submissions at once on a pool of two connections', async () => {
    const replies = await Promise.all(
      versionsUpTo(49).map(() => create(REQUEST, { prefer: 'wait=60' }, site.api)),
    );
    expect(new Set(replies.map(({ body }) => body.status))).toEqual(new Set(['completed']));
  });

  it('lists by filter, newest first, a page at a time', async () => {
    const lister = await site.keyFor();
    const ids = [];
    for (const question of [QUESTION, 'Who invented the Zanzibar-9 gearbox?', QUESTION])
      ids.unshift((await lister.ask(question)).task.taskId);
    const list = async (query) => (await lister.get(TASKS, { query })).body;
    const idsOf = ({ items }) => items.map(({ taskId }) => taskId);
    const first = await list({ limit: 2 });
    const second = await list({ limit: 2, cursor: first.nextCursor });
    expect([idsOf(first), idsOf(second), second.nextCursor]).toEqual([
      ids.slice(0, 2),
      [ids[2]],
      null,
    ]);
    expect(idsOf(await list({ status: 'no_answer' }))).toEqual([ids[1]]);
    expect(idsOf(await list({ scope: 'moving' }))).toEqual([]);
    expect(idsOf(await list({ createdAfter: '2100-01-01T00:00:00Z' }))).toEqual([]);
  });
});

describe('invariant 1: one idempotency key and request give one task', () => {
  it('makes one task from forty concurrent submissions', async () => {
    const key = randomUUID();
    const replies = await Promise.all(
      versionsUpTo(39).map(() => create(REQUEST, { 'idempotency-key': key })),
    );
    const [taskId, ...others] = new Set(replies.map(({ body }) => body.taskId));
    await asker.waitForTask(taskId);
    expect([others, new Set(replies.map(({ status }) => status))]).toEqual([[], new Set([202])]);
    expect((await historyOf(site, taskId)).events).toEqual([
      'task.created',
      'task.claimed',
      'task.completed',
    ]);
  });

  it('knows the request with its defaults spelled out, its key quoted, and over GraphQL', async () => {
    const key = randomUUID();
    const { body: first } = await create(REQUEST, { 'idempotency-key': key });
    const spelled = {
      ...REQUEST,
      question: ` ${QUESTION} `,
      output: { format: 'grounded-report-v1' },
      limits: { maxSteps: 8 },
    };
    const { body: second } = await create(spelled, { 'idempotency-key': `"${key}"` });
    const { data } = await asker.graphql(
      'mutation ($input: CreateResearchTaskInput!, $key: String!) { createResearchTask(input: $input, idempotencyKey: $key, waitSeconds: 60) { taskId status } }',
      { input: REQUEST, key },
    );
    expect([second.taskId, data.createResearchTask]).toEqual([
      first.taskId,
      { taskId: first.taskId, status: 'completed' },
    ]);
  });

  it('refuses another request under the key, and keeps principals apart', async () => {
    const headers = { 'idempotency-key': randomUUID(), prefer: 'wait=60' };
    const { body: mine } = await create(REQUEST, headers);
    expect(problemOf(await create({ ...REQUEST, limits: { maxSteps: 2 } }, headers))).toEqual([
      422,
      'IDEMPOTENCY_KEY_REQUEST_CONFLICT',
    ]);
    expect((await create(REQUEST, headers, await site.keyFor())).body.taskId).not.toBe(mine.taskId);
  });
});

describe('cancelling', () => {
  const cancel = (task, headers) =>
    asker.post(`${task.resultUrl}/cancellation`, undefined, { headers });

  it('ends a queued task at once, and no run starts', async () => {
    const task = await heldTask(site, asker, 'run.before-claim');
    expect((await cancel(task, { 'if-match': '"task-version-0"' })).body).toMatchObject({
      status: 'cancelled',
      version: 1,
    });
    await task.release();
    await asker.ask(QUESTION);
    expect(await historyOf(site, task.taskId)).toMatchObject({
      events: ['task.created', 'task.cancelled'],
      runs: [],
    });
  });

  it('stops a running task, and drops a report that it had written', async () => {
    const task = await heldTask(site, asker, 'run.commit');
    expect((await cancel(task)).body.status).toBe('cancelling');
    await task.release();
    expect(await asker.waitForTask(task.taskId)).toMatchObject({
      status: 'cancelled',
      result: null,
      error: null,
    });
    expect(await historyOf(site, task.taskId)).toMatchObject({
      events: ['task.created', 'task.claimed', 'task.cancelling', 'task.cancelled'],
      artifacts: [],
    });
  });

  it('leaves a finished task as it is, but still refuses a stale If-Match', async () => {
    const { task } = await asker.ask(QUESTION);
    expect((await cancel(task)).body).toMatchObject({ status: 'completed', version: task.version });
    expect(problemOf(await cancel(task, { 'if-match': '"task-version-0"' }))).toEqual([
      412,
      'TASK_VERSION_CONFLICT',
    ]);
    const { errors } = await asker.graphql(
      `mutation { cancelResearchTask(taskId: "${task.taskId}", expectedVersion: 0) { status } }`,
    );
    expect(errors[0].extensions.code).toBe('TASK_VERSION_CONFLICT');
  });

  it('gives exactly one terminal event when it races completion', async () => {
    for (const round of versionsUpTo(19)) {
      const task = await heldTask(site, asker, 'run.commit');
      await Promise.all(
        round % 2 ? [cancel(task), task.release()] : [task.release(), cancel(task)],
      );
      const { status, version } = await asker.waitForTask(task.taskId);
      const { events, versions, artifacts } = await historyOf(site, task.taskId);
      expect(events.filter((type) => /completed|cancelled/.test(type))).toEqual([`task.${status}`]);
      expect([versions, artifacts.length]).toEqual([
        versionsUpTo(version),
        status === 'completed' ? 1 : 0,
      ]);
    }
  });
});
