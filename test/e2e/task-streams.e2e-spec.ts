import { Deployment, eventually, problemOf } from '../support/index.js';
import { openEventSource, subscribe } from '../support/streams.js';
import { heldTask, MANUAL, QUESTION, versionsUpTo } from '../support/task-history.js';

const TASKS = '/v1/research-tasks';

let site;
let asker;

beforeAll(async () => {
  site = await Deployment.start({ env: { FOOTNOTE_DB_POOL_SIZE: '2' } });
  await site.api.putDocument('courier.md', MANUAL);
  asker = await site.keyFor();
});
afterAll(() => site.stop());

describe('event streams', () => {
  it('gives an EventSource every event once, then stops it with 204', async () => {
    const task = await heldTask(site, asker);
    const stream = openEventSource(asker, task.eventsUrl);
    await eventually(() => stream.events.some(({ stage }) => stage === 'validating-citations'));
    await task.release();
    expect(await stream.closed).toBe(204);
    const { version, result } = await asker.waitForTask(task.taskId);
    expect(stream.events.map(({ id }) => id)).toEqual(
      versionsUpTo(version).map((n) => `${task.taskId}:${n}`),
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
    expect(await versions({ query: { after: 0 } })).toEqual(versionsUpTo(task.version).slice(1));
    expect(
      await versions({ query: { after: 0 }, headers: { 'last-event-id': `${task.taskId}:1` } }),
    ).toEqual(versionsUpTo(task.version).slice(2));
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
    const task = await heldTask(site, asker, 'run.before-claim');
    const followedTasks = async () =>
      Number(/^footnote_followed_tasks (\d+)/m.exec((await site.api.get('/metrics')).text)[1]);
    const kept = openEventSource(asker, task.eventsUrl);
    await eventually(async () => (await followedTasks()) === 1);
    kept.close();
    for (const path of versionsUpTo(199).map((n) =>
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
    const task = await heldTask(site, asker);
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
    const task = await heldTask(site, asker);
    const subscription = subscribe(asker, task.taskId);
    await eventually(() => subscription.events.some(({ type }) => type === 'task.claimed'));
    await task.release();
    await subscription.done;
    const { version } = await asker.waitForTask(task.taskId);
    expect(subscription.events.map((event) => event.version)).toEqual(versionsUpTo(version));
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
      versionsUpTo(task.version).slice(1),
      1,
      [],
    ]);
    expect(unknown.errors).toMatchObject([{ extensions: { code: 'TASK_NOT_FOUND' } }]);
  });

  it('reads the same report as REST, for a whole page', async () => {
    const reader = await site.keyFor();
    const { task, report } = await reader.ask(QUESTION);
    const { data } = await reader.graphql(
      '{ researchTasks { items { taskId runs { items { runId } } report { claims { text citations { quote quoteSha256 } } } } } }',
    );
    expect(data.researchTasks.items).toMatchObject([
      { taskId: task.taskId, runs: { items: [{ runId: task.runId }] } },
    ]);
    expect(report).toMatchObject(data.researchTasks.items[0].report);
  });

  it.each([
    [
      'QUERY_TOO_COSTLY',
      `{ ${versionsUpTo(60)
        .map((n) => `a${n}: caller { subject }`)
        .join(' ')} }`,
    ],
    ['INVALID_REQUEST', '{ researchTask }'],
    ['INVALID_REQUEST', '{ caller {'],
    ['TASK_NOT_FOUND', '{ researchTask(taskId: "task-0") { status } }'],
    ['FORBIDDEN', '{ projects { items { projectId } } }'],
    [
      'INVALID_QUESTION_LENGTH',
      `mutation { createResearchTask(input: { question: "H", corpusScope: ["a"] }, idempotencyKey: "k") { taskId } }`,
    ],
  ])('puts %s in extensions', async (code, query) => {
    expect((await asker.graphql(query)).errors[0].extensions).toMatchObject({
      code,
      traceId: expect.stringMatching(/^[\da-f]{32}$/),
    });
  });
});
