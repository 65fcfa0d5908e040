import { Footnote, FootnoteError } from '../../src/client/index.js';
import {
  DEFAULT_SCOPE,
  Deployment,
  eventually,
  installRelease,
  ROOT,
  run,
} from '../support/index.js';
import { Relay } from '../support/relay.js';

const ANSWER = 'The proxy listens on port 8443.';
const question = { question: 'Which port does the proxy listen on?', corpusScope: [DEFAULT_SCOPE] };

let site: Deployment;
let relay: Relay;
let footnote: Footnote;

beforeAll(async () => {
  site = await Deployment.start();
  await site.api.putDocument('proxy.md', `# Proxy\n\n${ANSWER}\n`);
  await site.api.putDocument('terms.md', 'Contracts renew each January.', { scope: 'legal' });
  await installRelease(site, { bundle: { highImpactScopes: ['legal'] } });
});
beforeEach(async () => {
  relay = await Relay.to(site.url);
  footnote = new Footnote({ url: relay.url, key: (await site.keyFor()).key });
});
afterEach(() => relay.stop());
afterAll(() => site.stop());

const ownTasks = async () => (await footnote.api.GET('/v1/research-tasks')).data.items;

describe('ask', () => {
  it('gives the task and its report in two requests', async () => {
    const { task, report } = await footnote.ask(question);

    expect([task.status, report.answer]).toEqual(['completed', ANSWER]);
    expect(relay.requests.map(({ method }) => method)).toEqual(['POST', 'GET']);
  });

  it('makes one task when the reply to its first request is lost', async () => {
    relay.loseReplyTo(({ method }) => method === 'POST');

    const { task } = await footnote.ask(question);

    expect(relay.requests.filter(({ method }) => method === 'POST')).toHaveLength(2);
    expect((await ownTasks()).map(({ taskId }) => taskId)).toEqual([task.taskId]);
  });

  it('resumes a dropped stream after the last event that it heard', async () => {
    const planner = await site.process.arm('run.planner', { action: 'pause' });
    const events = [];
    const asked = footnote.ask(question, { onEvent: (event) => events.push(event) });
    await eventually(() => events.at(-1)?.stage === 'planning');
    const heard = events.at(-1).version;

    relay.cut();
    await planner.release();
    await site.api.waitForTask(events[0].taskId);
    relay.restore();
    const { task, report } = await asked;

    expect(report.answer).toBe(ANSWER);
    expect(events.map(({ version }) => version)).toEqual([...Array(task.version + 1).keys()]);
    expect(events.at(-1).type).toBe('task.completed');
    expect(relay.requests.map(({ path }) => path)).toContain(`${task.eventsUrl}?after=${heard}`);
  });

  it('finds the first task again by its idempotency key, and replays its events', async () => {
    const { task } = await footnote.ask(question, { idempotencyKey: 'mine' });
    const events = [];

    const again = await footnote.ask(question, {
      idempotencyKey: 'mine',
      onEvent: (event) => events.push(event),
    });

    expect(again.task).toEqual(task);
    expect(events).toHaveLength(task.version + 1);
  });

  it('stops waiting when it is aborted, and cancels nothing', async () => {
    const planner = await site.process.arm('run.planner', { action: 'pause' });
    const stop = new AbortController();
    const onEvent = ({ stage }) => stage === 'planning' && stop.abort(new Error('Enough.'));

    await expect(footnote.ask(question, { signal: stop.signal, onEvent })).rejects.toThrow(
      'Enough.',
    );

    await planner.release();
    expect((await site.api.waitForTask((await ownTasks())[0].taskId)).status).toBe('completed');
  });

  it('returns with no report when the task needs a person', async () => {
    const answer = await footnote.ask(
      { ...question, corpusScope: ['legal'] },
      { onEvent: () => undefined },
    );

    expect(answer).toMatchObject({ task: { status: 'needs_human' }, report: null });
  });

  it('throws a refusal at once, with its code', async () => {
    const error = await footnote.ask({ ...question, question: '?' }).catch((thrown) => thrown);

    expect(error).toBeInstanceOf(FootnoteError);
    expect(error).toMatchObject({ status: 400, code: 'INVALID_QUESTION_LENGTH' });
    expect(relay.requests).toHaveLength(1);
  });

  it('gives up when its patience runs out, asking for the key at each attempt', async () => {
    let attempts = 0;
    const key = () => {
      if (++attempts === 2) relay.cut();
      return site.adminKey;
    };

    const asked = new Footnote({ url: relay.url, key, patienceMs: 300 }).ask(question);

    await expect(asked).rejects.toMatchObject({ status: 0, code: 'UNREACHABLE' });
    expect(attempts).toBeGreaterThan(2);
  });
});

describe('events', () => {
  it('ends at once after the last event, and refuses an unknown task', async () => {
    const { task } = await footnote.ask(question);

    expect(await footnote.events(task.taskId, { after: task.version }).next()).toEqual({
      done: true,
      value: undefined,
    });
    await expect(footnote.events('task-0').next()).rejects.toMatchObject({
      code: 'TASK_NOT_FOUND',
    });
  });
});

it('uploads a file through the typed routes', async () => {
  const { data } = await new Footnote({ url: site.url, key: site.adminKey }).api.PUT(
    '/v1/corpora/{scope}/documents/{documentId}',
    {
      params: { path: { scope: 'manual', documentId: 'guide/ports.md' } },
      headers: { 'content-type': 'text/markdown' },
      body: ANSWER,
      bodySerializer: (body) => body,
    },
  );

  const stored = `/v1/corpora/manual/documents/guide%2Fports.md/versions/${data.documentVersion}`;
  expect((await site.api.get(stored)).text).toBe(ANSWER);
});

it.each(['rest', 'graphql', 'mcp', 'client'])(
  'examples/%s.js prints a cited answer',
  async (name) => {
    const env = { FOOTNOTE_URL: site.url, FOOTNOTE_API_KEY: site.adminKey };

    const outcome = await run(process.execPath, [`${ROOT}examples/${name}.js`, question.question], {
      env,
    });

    expect(outcome).toMatchObject({ code: 0, stdout: `completed\n${ANSWER} (proxy.md:3)\n` });
  },
);
