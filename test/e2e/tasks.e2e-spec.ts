import { createHash, randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { DEFAULT_SCOPE, Deployment, eventually } from '../support/index.js';
import { openEventSource, subscribe } from '../support/streams.js';
import { ANSWER, historyOf, MANUAL, QUESTION, upTo } from '../support/task-history.js';

const TASKS = '/v1/research-tasks';
const REQUEST = { question: QUESTION, corpusScope: [DEFAULT_SCOPE] };

let site;
let asker;

beforeAll(async () => {
  site = await Deployment.start({
    env: { FOOTNOTE_LOG_LEVEL: 'debug', FOOTNOTE_DB_POOL_SIZE: '2' },
  });
  await site.api.putDocument('courier.md', MANUAL);
  asker = await site.keyFor();
});
afterAll(() => site.stop());

const create = (body = REQUEST, headers = {}, api = asker) =>
  api.post(TASKS, body, { headers: { 'idempotency-key': randomUUID(), ...headers } });
const problemOf = ({ status, body }) => [status, body.code];

/** A task held in its run until `release`. */
async function heldTask(point = 'run.validation') {
  const fault = await site.process.arm(point, { action: 'pause' });
  const task = await asker.submit(QUESTION);
  await fault.reached;
  return { ...task, release: () => fault.disarm() };
}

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
    const { body: runs } = await asker.get(`${task.resultUrl}/runs`);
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
    expect(events).toEqual(upTo(body.version).map((version) => ({ version, trace_id: traceId })));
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
      upTo(49).map(() => create(REQUEST, { prefer: 'wait=60' }, site.api)),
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
      upTo(39).map(() => create(REQUEST, { 'idempotency-key': key })),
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
    const task = await heldTask('run.before-claim');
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
    const task = await heldTask('run.commit');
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
    for (const round of upTo(19)) {
      const task = await heldTask('run.commit');
      await Promise.all(
        round % 2 ? [cancel(task), task.release()] : [task.release(), cancel(task)],
      );
      const { status, version } = await asker.waitForTask(task.taskId);
      const { events, versions, artifacts } = await historyOf(site, task.taskId);
      expect(events.filter((type) => /completed|cancelled/.test(type))).toEqual([`task.${status}`]);
      expect([versions, artifacts.length]).toEqual([upTo(version), status === 'completed' ? 1 : 0]);
    }
  });
});

describe('event streams', () => {
  it('gives an EventSource every event once, then stops it with 204', async () => {
    const task = await heldTask();
    const stream = openEventSource(asker, task.eventsUrl);
    await eventually(() => stream.events.some(({ stage }) => stage === 'validating-citations'));
    await task.release();
    expect(await stream.closed).toBe(204);
    const { version, result } = await asker.waitForTask(task.taskId);
    expect(stream.events.map(({ id }) => id)).toEqual(
      upTo(version).map((n) => `${task.taskId}:${n}`),
    );
    expect(stream.events.at(-1)).toMatchObject({
      type: 'task.completed',
      resultUrl: task.resultUrl,
      artifactSha256: result.artifact.sha256,
    });
  });

  it('resumes after Last-Event-ID, which outranks ?after', async () => {
    const { task } = await asker.ask(QUESTION);
    const versions = async (options) =>
      [...(await asker.get(task.eventsUrl, options)).text.matchAll(/^id: .*:(\d+)$/gm)].map(
        ([, n]) => Number(n),
      );
    expect(await versions({ query: { after: 0 } })).toEqual(upTo(task.version).slice(1));
    expect(
      await versions({ query: { after: 0 }, headers: { 'last-event-id': `${task.taskId}:1` } }),
    ).toEqual(upTo(task.version).slice(2));
  });

  it('refuses an unknown task or a bad cursor with a real problem', async () => {
    const { task } = await asker.ask(QUESTION);
    expect(problemOf(await asker.get(`${TASKS}/task-0/events`))).toEqual([404, 'TASK_NOT_FOUND']);
    for (const cursor of ['soon', 'task-0:1', `${task.taskId}:99`, `${task.taskId}:1.5`]) {
      expect(
        problemOf(await asker.get(task.eventsUrl, { headers: { 'last-event-id': cursor } })),
      ).toEqual([400, 'INVALID_REQUEST']);
    }
  });

  it('lets a browser in with a token that opens one stream and nothing else', async () => {
    const [{ task }, { task: other }] = await Promise.all([
      asker.ask(QUESTION),
      asker.ask(QUESTION),
    ]);
    const { token } = (await asker.post(`${task.resultUrl}/stream-tokens`)).body;
    const status = async (path) => (await asker.as().get(path, { query: { token } })).status;
    expect([
      await status(task.eventsUrl),
      await status(other.eventsUrl),
      await status(task.resultUrl),
    ]).toEqual([200, 401, 401]);
    expect((await asker.as(token).get(task.eventsUrl)).status).toBe(401);
    await site.sql('UPDATE tickets SET expires_at = now()');
    expect(await status(task.eventsUrl)).toBe(401);
  });

  it('invariant 8: a dropped connection cancels nothing, and leaves no watcher', async () => {
    const task = await heldTask('run.before-claim');
    const followedTasks = async () =>
      Number(/^footnote_followed_tasks (\d+)/m.exec((await site.api.get('/metrics')).text)[1]);
    const kept = openEventSource(asker, task.eventsUrl);
    await eventually(async () => (await followedTasks()) === 1);
    kept.close();
    for (const path of upTo(199).map((n) =>
      n % 2
        ? task.eventsUrl
        : `/graphql/stream?query=subscription{taskEvents(taskId:"${task.taskId}"){version}}`,
    )) {
      const dropped = new AbortController();
      const { status } = await fetch(site.url + path, {
        headers: { authorization: `Bearer ${site.adminKey}` },
        signal: dropped.signal,
      });
      expect(status).toBe(200);
      dropped.abort();
    }
    await eventually(async () => (await followedTasks()) === 0);
    await task.release();
    expect((await asker.waitForTask(task.taskId)).status).toBe('completed');
  });

  it('ends the streams of a key that is revoked', async () => {
    const leaver = await site.keyFor({ subject: asker.subject });
    const task = await heldTask();
    const [stream, subscription] = [
      openEventSource(leaver, task.eventsUrl),
      subscribe(leaver, task.taskId),
    ];
    await eventually(() => stream.events.length > 0 && subscription.events.length > 0);
    await site.api.delete(`/v1/api-keys/${leaver.keyId}`);
    await expect(subscription.done).rejects.toThrow();
    expect(await stream.closed).toBe(401);
    await task.release();
  });
});

describe('GraphQL', () => {
  it('streams a running task over graphql-sse', async () => {
    const task = await heldTask();
    const subscription = subscribe(asker, task.taskId);
    await eventually(() => subscription.events.some(({ type }) => type === 'task.claimed'));
    await task.release();
    await subscription.done;
    const { version } = await asker.waitForTask(task.taskId);
    expect(subscription.events.map((event) => event.version)).toEqual(upTo(version));
    expect(subscription.events.at(-1)).toEqual({
      taskId: task.taskId,
      version,
      type: 'task.completed',
      status: 'completed',
      stage: 'done',
    });
  });

  it('gives a finished task its events after afterVersion, then completes without reconnecting', async () => {
    const { task } = await asker.ask(QUESTION);
    const [rest, none, unknown] = [
      subscribe(asker, task.taskId, 0),
      subscribe(asker, task.taskId, task.version),
      subscribe(asker, 'task-0'),
    ];
    await Promise.all([rest.done, none.done, unknown.done]);
    expect([rest.events.map(({ version }) => version), rest.connections, none.events]).toEqual([
      upTo(task.version).slice(1),
      1,
      [],
    ]);
    expect(unknown.errors).toMatchObject([{ extensions: { code: 'TASK_NOT_FOUND' } }]);
  });

  it('reads the same report as REST, for a whole page', async () => {
    const reader = await site.keyFor();
    const { task, report } = await reader.ask(QUESTION);
    const { data } = await reader.graphql(
      '{ researchTasks { items { taskId runs { runId } report { claims { text citations { quote quoteSha256 } } } } } }',
    );
    expect(data.researchTasks.items).toMatchObject([
      { taskId: task.taskId, runs: [{ runId: task.runId }] },
    ]);
    expect(report).toMatchObject(data.researchTasks.items[0].report);
  });

  it.each([
    [
      'QUERY_TOO_COSTLY',
      `{ ${upTo(60)
        .map((n) => `a${n}: caller { subject }`)
        .join(' ')} }`,
    ],
    ['INVALID_REQUEST', '{ researchTask }'],
    ['INVALID_REQUEST', '{ caller {'],
    ['TASK_NOT_FOUND', '{ researchTask(taskId: "task-0") { status } }'],
    ['FORBIDDEN', '{ projects { items { projectId } } }'],
    [
      'INVALID_QUESTION_LENGTH',
      `mutation { createResearchTask(input: { question: "Hi", corpusScope: ["a"] }, idempotencyKey: "k") { taskId } }`,
    ],
  ])('puts %s in extensions', async (code, query) => {
    expect((await asker.graphql(query)).errors[0].extensions).toMatchObject({
      code,
      traceId: expect.stringMatching(/^[\da-f]{32}$/),
    });
  });
});

describe('bad input', () => {
  it.each([
    [{ question: 'Why' }, 'INVALID_QUESTION_LENGTH'],
    [{ question: ' '.repeat(9) }, 'INVALID_QUESTION_LENGTH'],
    [{ question: '问'.repeat(2001) }, 'INVALID_QUESTION_LENGTH'],
    [{ question: 42 }, 'INVALID_REQUEST'],
    [{ question: undefined }, 'INVALID_REQUEST'],
    [{ question: 'What is \0 for?' }, 'INVALID_REQUEST'],
    [{ question: 'What is \ud800 for?' }, 'INVALID_REQUEST'],
    [{ limits: { maxSteps: 13 } }, 'INVALID_MAX_STEPS'],
    [{ limits: { maxSteps: '3' } }, 'INVALID_MAX_STEPS'],
    [{ limits: { maxEvidenceChunks: 0 } }, 'INVALID_EVIDENCE_LIMIT'],
    [{ limits: [] }, 'INVALID_REQUEST'],
    [{ output: { format: 'poem' } }, 'INVALID_REQUEST'],
    [{ corpusScope: [] }, 'INVALID_REQUEST'],
    [{ corpusScope: DEFAULT_SCOPE }, 'INVALID_REQUEST'],
    [{ corpusScope: ['unheard-of'] }, 'UNSUPPORTED_CORPUS_SCOPE'],
    [{ corpora: [[]] }, 'INVALID_REQUEST'],
    [{ scope: DEFAULT_SCOPE }, 'INVALID_REQUEST'],
  ])('refuses %j with %s', async (change, code) => {
    const { status, headers, body } = await create({ ...REQUEST, ...change });
    expect([status, headers.get('content-type')]).toEqual([
      400,
      'application/problem+json; charset=utf-8',
    ]);
    expect(body).toEqual({
      type: expect.any(String),
      title: 'Bad Request',
      status,
      code,
      detail: expect.any(String),
      traceId: expect.any(String),
    });
  });

  it('takes a request with no body even if it is labelled as JSON', async () => {
    const { task } = await asker.ask(REQUEST.question);
    const headers = { 'content-type': 'application/json' };
    const reply = await asker.post(`${task.resultUrl}/cancellation`, '', { headers });
    expect([reply.status, reply.body.taskId]).toEqual([200, task.taskId]);
  });

  it('refuses what cannot be read with a problem too', async () => {
    const json = { 'content-type': 'application/json' };
    expect(problemOf(await asker.post(TASKS, REQUEST))).toEqual([400, 'IDEMPOTENCY_KEY_REQUIRED']);
    for (const body of [
      '{"question":',
      '[]',
      'null',
      '"text"',
      '',
      '{"__proto__":{}}',
      `${'['.repeat(5000)}${']'.repeat(5000)}`,
    ]) {
      expect(problemOf(await create(body, json))).toEqual([400, 'INVALID_REQUEST']);
    }
    expect(problemOf(await create('<a/>', { 'content-type': 'application/xml' }))).toEqual([
      415,
      'UNSUPPORTED_MEDIA_TYPE',
    ]);
    expect(problemOf(await create({ question: 'x'.repeat(1024 * 1024) }))).toEqual([
      413,
      'PAYLOAD_TOO_LARGE',
    ]);
    expect(problemOf(await create(REQUEST, { 'idempotency-key': 'k'.repeat(256) }))).toEqual([
      400,
      'INVALID_REQUEST',
    ]);
    expect(problemOf(await create(REQUEST, { padding: 'x'.repeat(17_000) }))).toEqual([
      431,
      'HEADERS_TOO_LARGE',
    ]);
    for (const path of [
      '/%00',
      '/%zz',
      '?limit=101',
      '?limit=a',
      '?status=x',
      '?cursor=x',
      '?createdAfter=soon',
      '?createdBefore=-100000-01-01T00:00:00Z',
      '?colour=red',
    ]) {
      expect([path, ...problemOf(await asker.get(TASKS + path))]).toEqual([
        path,
        400,
        'INVALID_REQUEST',
      ]);
    }
    const socket = connect(Number(new URL(site.url).port), '127.0.0.1').end('not http\r\n\r\n');
    expect(await text(socket)).toMatch(/^HTTP\/1.1 400 .*"code":"INVALID_REQUEST"/s);
  });
});

describe('access', () => {
  it("shows a task to its asker and its project's admin, and to nobody else", async () => {
    const { task } = await asker.ask(QUESTION);
    const strangers = [
      await site.keyFor(),
      await site.keyFor({ project: 'other', roles: ['admin', 'operator'], subject: asker.subject }),
    ];
    for (const stranger of strangers) {
      for (const path of ['', '/report', '/events', '/runs'])
        expect(problemOf(await stranger.get(task.resultUrl + path))).toEqual([
          404,
          'TASK_NOT_FOUND',
        ]);
      for (const path of ['/cancellation', '/stream-tokens'])
        expect(problemOf(await stranger.post(task.resultUrl + path))).toEqual([
          404,
          'TASK_NOT_FOUND',
        ]);
      expect((await stranger.get(TASKS, { query: { subject: asker.subject } })).body.items).toEqual(
        [],
      );
    }
    expect((await site.api.get(task.resultUrl)).status).toBe(200);
  });

  it('stores only the hash of a key, and refuses it once revoked', async () => {
    const holder = await site.keyFor({ groups: ['ops'] });
    expect((await holder.get('/v1/caller')).body).toEqual({
      projectId: 'default',
      subject: holder.subject,
      roles: ['asker'],
      groups: ['ops'],
    });
    expect(JSON.stringify(await site.sql('SELECT * FROM api_keys'))).not.toContain(holder.key);
    await site.api.delete(`/v1/api-keys/${holder.keyId}`);
    expect(problemOf(await holder.get('/v1/caller'))).toEqual([401, 'UNAUTHENTICATED']);
    const { items } = (
      await site.api.get('/v1/audit-entries', { query: { subject: holder.keyId } })
    ).body;
    expect(items.map(({ action, actor }) => [action, actor])).toEqual([
      ['key.revoked', 'admin'],
      ['key.created', 'admin'],
    ]);
    await expect(site.sql('DELETE FROM audit_log')).rejects.toThrow('append-only');
  });

  it("keeps the operator role and other projects out of an admin's reach", async () => {
    const [admin, operator] = [
      await site.keyFor({ roles: ['admin'] }),
      await site.keyFor({ roles: ['operator'] }),
    ];
    const foreign = await site.keyFor({ project: 'other' });
    expect((await admin.post('/v1/api-keys', { subject: 'x', roles: ['operator'] })).status).toBe(
      403,
    );
    expect(
      (await admin.post('/v1/api-keys', { subject: 'x', roles: ['asker'], projectId: 'other' }))
        .status,
    ).toBe(403);
    expect((await admin.delete(`/v1/api-keys/${operator.keyId}`)).status).toBe(403);
    expect((await admin.delete(`/v1/api-keys/${foreign.keyId}`)).status).toBe(404);
    expect((await admin.post('/v1/api-keys', { subject: 'x', roles: ['admin'] })).status).toBe(201);
  });

  it('shows Bull Board to operators only, and lets them change nothing', async () => {
    const basic = (key) => ({
      headers: { authorization: `Basic ${Buffer.from(`any:${key}`).toString('base64')}` },
    });
    const anonymous = site.api.as();
    expect((await anonymous.get('/admin/queues')).headers.get('www-authenticate')).toBe(
      'Basic realm="Footnote"',
    );
    expect((await anonymous.get('/admin/queues', basic(asker.key))).status).toBe(403);
    const { body } = await anonymous.get('/admin/queues/api/queues', basic(site.adminKey));
    expect(body.queues).toContainEqual(
      expect.objectContaining({ name: 'runs', readOnlyMode: true }),
    );
    expect((await site.api.put('/admin/queues/api/queues/runs/pause')).status).toBe(403);
    expect((await anonymous.get('/v1/caller', basic(site.adminKey))).status).toBe(401);
  });

  it('serves health and the API description without a key', async () => {
    const replies = await Promise.all(
      ['/health/live', '/health/ready', '/openapi.json', '/docs'].map((path) =>
        site.api.as().get(path),
      ),
    );
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    expect(Object.keys(replies[2].body.paths)).toContain(TASKS);
  });

  it('logs JSON that holds no key, question or document text', () => {
    expect(site.process.logs.length).toBeGreaterThan(100);
    expect(site.output.trim().split('\n')).toHaveLength(site.process.logs.length);
    for (const secret of [site.adminKey, asker.key, 'fnt_', 'dispatcher', 'Zanzibar'])
      expect(site.output).not.toContain(secret);
  });
});
