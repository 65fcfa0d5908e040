import { randomUUID } from 'node:crypto';
import {
  accepted,
  type Api,
  DEFAULT_SCOPE,
  Deployment,
  eventually,
  installRelease,
  problemOf,
  until,
} from '../support/index.js';
import { calls, ModelServer, promptOf, report } from '../support/model-server.js';
import { Scope } from '../support/scope.js';
import { subscribe } from '../support/streams.js';
import { createWidget, SITE_ORIGIN, visitorOf } from '../support/visitors.js';

const FACT = 'The cache listens on port 6379.';
const QUESTION = 'Which port does the cache listen on?';

let site: Deployment;
let models: ModelServer;

beforeAll(async () => {
  models = await ModelServer.start();
  models.chat.always(report(FACT));
  site = await Deployment.start({
    env: {
      ...models.settings('chat'),
      FOOTNOTE_TRUSTED_PROXIES: '127.0.0.1/32',
      FOOTNOTE_RATE_LIMIT: '100000',
    },
  });
  await site.api.putDocument('cache.md', FACT);
  await site.api.putDocument('staff.md', 'The cache password is kept in the safe.', { acl: 'hr' });
  await site.api.putDocument('pay.md', 'Pay rises in May.', { scope: 'internal' });
});
afterAll(() => Promise.all([site?.stop(), models?.stop()]));

const newVisitor = async (fields?: object) =>
  visitorOf(site.api, (await createWidget(site.api, fields)).widgetId);
const post = (api: Api, request: object = {}, headers: Record<string, string> = {}) =>
  api.post(
    '/v1/research-tasks',
    { question: QUESTION, ...request },
    { headers: { 'idempotency-key': randomUUID(), prefer: 'wait=60', ...headers } },
  );
const from = (address: string) => ({ 'x-forwarded-for': address });

describe('a widget', () => {
  it('is made by a command that says what becomes public, and prints only the tag', async () => {
    const args = ['--scope', DEFAULT_SCOPE, '--origin', 'https://Docs.test:443/'];
    const { stdout, stderr } = await site.cli(['widget', 'create', ...args, '--daily-budget', '7']);
    const [widget] = accepted(await site.api.get('/v1/widgets')).items;

    expect(stdout).toBe(
      `<script src="${site.url}/widget.js" data-widget="${widget.widgetId}" async></script>\n`,
    );
    expect(stderr).toContain(`read and ask about every document in ${DEFAULT_SCOPE}`);
    expect(widget).toMatchObject({ origins: [SITE_ORIGIN], limits: { dailyBudget: 7 } });
  });

  it.each([
    [{ scopes: ['not-yet'] }, 'UNSUPPORTED_CORPUS_SCOPE'],
    [{ origins: ['*'] }, 'INVALID_REQUEST'],
    [{ origins: ['null'] }, 'INVALID_REQUEST'],
    [{ origins: ['https://*.docs.test'] }, 'INVALID_REQUEST'],
    [{ origins: ['https://docs.test/guide'] }, 'INVALID_REQUEST'],
  ])('is refused with %j', async (fields, code) => {
    const input = { scopes: [DEFAULT_SCOPE], origins: [SITE_ORIGIN], ...fields };
    expect(problemOf(await site.api.post('/v1/widgets', input))).toEqual([400, code]);
  });

  it('gives tokens and CORS headers to its own origins only', async () => {
    const { widgetId } = await createWidget(site.api);
    await createWidget(site.api, { origins: ['https://other.test'] });
    const tokenFor = async (headers, id = widgetId) => {
      const reply = await site.api.as().post('/v1/visitor-tokens', { widgetId: id }, { headers });
      return [reply.status, reply.headers.get('access-control-allow-origin')];
    };

    expect(await tokenFor({ origin: SITE_ORIGIN })).toEqual([201, SITE_ORIGIN]);
    expect(await tokenFor({ origin: `${SITE_ORIGIN}.evil.test` })).toEqual([403, null]);
    expect(await tokenFor({})).toEqual([403, null]);
    expect((await tokenFor({ origin: 'https://other.test' }))[0]).toBe(403);
    expect((await tokenFor({ origin: SITE_ORIGIN }, 'widget-0'))[0]).toBe(403);
    const visitor = await visitorOf(site.api, widgetId);
    const elsewhere = await post(visitor, {}, { origin: 'https://other.test' });
    expect(problemOf(elsewhere)).toEqual([403, 'ORIGIN_NOT_ALLOWED']);
  });

  it('ends its tokens and their streams when it is deleted', async () => {
    const { widgetId } = await createWidget(site.api);
    const visitor = await visitorOf(site.api, widgetId);
    const pause = await site.process.arm('run.retrieval', { action: 'pause' });
    const stream = subscribe(visitor, (await visitor.submit(QUESTION)).taskId);
    await until(() => stream.events.length > 0);

    accepted(await site.api.delete(`/v1/widgets/${widgetId}`));

    await expect(stream.done).rejects.toThrow();
    expect((await visitor.get('/v1/caller')).status).toBe(401);
    await pause.disarm();
  });
});

describe('a visitor', () => {
  it('cannot change its token to be another', async () => {
    const { widgetId } = await createWidget(site.api);
    const [one, other] = [await visitorOf(site.api, widgetId), await visitorOf(site.api, widgetId)];
    const [header, , signature] = one.key.split('.');
    const forged = [header, other.key.split('.')[1], signature].join('.');

    for (const token of [forged, 'fnv_', 'fnv_a.b.c'])
      expect((await site.api.as(token).get('/v1/caller')).status).toBe(401);
  });

  it("asks and follows up in the widget's open documents, and lists only its own tasks", async () => {
    const { widgetId } = await createWidget(site.api);
    const [visitor, other] = [
      await visitorOf(site.api, widgetId),
      await visitorOf(site.api, widgetId),
    ];
    const { taskId, result, corpora } = accepted(await post(visitor));
    const next = accepted(await post(visitor, { followUpTo: taskId }));

    expect([result.answer, corpora.map(({ scope }) => scope)]).toEqual([FACT, [DEFAULT_SCOPE]]);
    expect(promptOf(models.chat.requests.at(-1))).not.toContain('safe');
    const listed = async (api) =>
      accepted(await api.get('/v1/research-tasks')).items.map((task) => task.taskId);
    expect([await listed(visitor), await listed(other)]).toEqual([[next.taskId, taskId], []]);
    expect(problemOf(await post(other, { followUpTo: taskId }))).toEqual([404, 'TASK_NOT_FOUND']);
    const { errors } = await visitor.graphql(
      `{ researchTask(taskId: "${taskId}") { report { answer } freshness { __typename } runs { nextCursor } } }`,
    );
    expect(errors.map(({ path, extensions }) => [path[1], extensions.code]).sort()).toEqual([
      ['freshness', 'FORBIDDEN'],
      ['runs', 'FORBIDDEN'],
    ]);
  });

  it('reads only the live version of documents with no access list', async () => {
    const scope = new Scope(site.api);
    const replaced = await scope.put('a.md', 'The old text.');
    const retired = await scope.put('b.md', 'A retired text.');
    const closed = await scope.put('c.md', 'A closed text.', { acl: 'hr' });
    accepted(await site.api.delete(scope.pathOf('b.md')));
    const live = await scope.put('a.md', 'The new text.');
    const draft = await scope.put('a.md', 'An unpublished text.', { publish: false });
    const visitor = await newVisitor({ scopes: [scope.name] });
    const statusOf = async ([id, { documentVersion }]) =>
      (await visitor.get(`${scope.pathOf(id)}/versions/${documentVersion}`)).status;
    const versions = [
      ['a.md', live],
      ['a.md', replaced],
      ['a.md', draft],
      ['b.md', retired],
      ['c.md', closed],
    ];

    expect(await Promise.all(versions.map(statusOf))).toEqual([200, 404, 404, 404, 404]);
    expect(await scope.as(visitor).documentIds()).toEqual(['a.md']);
    const query = { corpusVersion: retired.corpusVersion };
    expect((await visitor.get(`${scope.path}/documents`, { query })).status).toBe(404);
    const corpora = [{ scope: scope.name, version: replaced.corpusVersion }];
    expect(problemOf(await post(visitor, { corpora }))).toEqual([403, 'FORBIDDEN']);
  });

  it('gets no tool, note or handoff where a key gets all three', async () => {
    const scope = new Scope(site.api);
    await scope.put('cache.md', FACT);
    await installRelease(site, { bundle: { highImpactScopes: [scope.name] } });
    await site.sql(`INSERT INTO notes VALUES ('note-1', 'default', 'task-1', $1, $2, '[]')`, [
      [scope.name],
      'The cache port is a favourite of Zelda.',
    ]);
    const outcomeFor = async (api: Api) => {
      models.chat.next(calls('search', { query: 'port' }), report());
      const { task } = await api.ask(QUESTION, { scope: scope.name });
      const request = models.chat.requests.at(-1);
      return {
        status: task.status,
        noted: promptOf(request).includes('Zelda'),
        offered: JSON.stringify(request.tools).includes('"search"'),
        refused: JSON.stringify(request.messages).includes('CAPABILITY_NOT_GRANTED'),
      };
    };

    expect([
      await outcomeFor(await site.keyFor()),
      await outcomeFor(await newVisitor({ scopes: [scope.name] })),
    ]).toEqual([
      { status: 'needs_human', noted: true, offered: true, refused: false },
      { status: 'no_answer', noted: false, offered: false, refused: true },
    ]);
  });
});

describe('a flood', () => {
  it('is stopped for one visitor, and for one address whatever it claims to be', async () => {
    const limits = { visitorPerMinute: 1, addressPerMinute: 2 };
    const { widgetId } = await createWidget(site.api, { limits });
    const asNew = async (address: string) =>
      (await post(await visitorOf(site.api, widgetId), {}, from(address))).status;
    const visitor = await visitorOf(site.api, widgetId);

    expect((await post(visitor, {}, from('203.0.113.1'))).status).toBe(200);
    const again = await post(visitor, {}, from('203.0.113.2'));
    expect(problemOf(again)).toEqual([429, 'RATE_LIMITED']);
    expect(Number(again.headers.get('retry-after'))).toBeGreaterThan(0);
    expect([
      await asNew('2001:db8::1'),
      await asNew('2001:db8::2'),
      await asNew('198.51.100.9, 2001:db8::3'),
      await asNew('198.51.100.9'),
    ]).toEqual([200, 200, 429, 200]);
  });

  it('spends the daily budget and no more, and a retry or a bad request costs nothing', async () => {
    const { widgetId } = await createWidget(site.api, { limits: { dailyBudget: 4 } });
    const visitor = await visitorOf(site.api, widgetId);
    const key = { 'idempotency-key': 'once' };
    const { taskId } = accepted(await post(visitor, {}, key));
    accepted(await post(visitor, {}, key));
    expect((await post(visitor, { corpusScope: ['internal'] })).status).toBe(400);

    const replies = await Promise.all(Array.from({ length: 8 }, () => post(visitor)));

    expect(replies.map(({ body }) => body.code ?? body.status).sort()).toEqual([
      ...Array(5).fill('WIDGET_BUDGET_SPENT'),
      ...Array(3).fill('completed'),
    ]);
    expect(accepted(await post(visitor, {}, key)).taskId).toBe(taskId);
    await site.sql('UPDATE widget_budgets SET day = day - 1 WHERE widget_id = $1', [widgetId]);
    accepted(await post(visitor));
    const paused = await site.api.put(`/v1/widgets/${widgetId}/limits`, { dailyBudget: 0 });
    expect(paused.body).toMatchObject({ questionsToday: 1, limits: { visitorPerMinute: 15 } });
    expect(problemOf(await post(visitor))).toEqual([429, 'WIDGET_BUDGET_SPENT']);
  });

  it("from many visitors holds one short line in the queue, and a key's question goes first", async () => {
    const { widgetId } = await createWidget(site.api);
    const pause = await site.process.arm('run.before-claim', { action: 'pause', times: Infinity });
    const codes = [];
    for (let count = 0; count < 22; count++) {
      const { status, body } = await post(await visitorOf(site.api, widgetId), {}, { prefer: '' });
      codes.push(body.code ?? status);
    }
    const { taskId } = await (await site.keyFor()).submit(QUESTION);
    const turns = await site.sql(`SELECT turn FROM tasks WHERE status = 'queued' ORDER BY id`);
    await pause.disarm();

    expect(codes).toEqual([...Array(20).fill(202), 'BACKLOG_FULL', 'BACKLOG_FULL']);
    // The line goes on from the turn that was last counted, which an earlier test may have moved.
    const [first, ...line] = turns.map(({ turn }) => turn);
    const keys = line.pop();
    expect([first, keys, line[0] > 0]).toEqual([0, 0, true]);
    expect(line.map((turn) => turn - line[0])).toEqual([...Array(19).keys()]);
    expect((await site.api.waitForTask(taskId)).status).toBe('completed');
  });
});

describe('a refused question', () => {
  it("costs none of its address's day", async () => {
    const limits = { addressPerDay: 1, dailyBudget: 0 };
    const { widgetId } = await createWidget(site.api, { limits });
    const visitor = await visitorOf(site.api, widgetId);
    const change = async (to) => accepted(await site.api.put(`/v1/widgets/${widgetId}/limits`, to));

    expect((await post(visitor, { corpusScope: ['internal'] })).status).toBe(400);
    expect(problemOf(await post(visitor))).toEqual([429, 'WIDGET_BUDGET_SPENT']);
    await change({ dailyBudget: 10 });
    accepted(await post(visitor));
    expect(problemOf(await post(visitor))).toEqual([429, 'RATE_LIMITED']);
    await change({ addressPerDay: 2 });
    accepted(await post(visitor));
  });
});

describe('the limit on requests', () => {
  const KEY = { 'idempotency-key': 'once' };
  let url: string;
  beforeAll(async () => {
    ({ url } = await site.spawn({ role: 'api', env: { FOOTNOTE_RATE_LIMIT: '20' } }));
  });

  it('counts each root field against the address, which leaves room for others', async () => {
    const visitor = (await newVisitor()).at(url);
    const { taskId } = accepted(await post(visitor));
    const fields = Array.from(
      { length: 40 },
      (_, at) => `a${at}: researchTask(taskId: $id) { status }`,
    );
    const query = `query ($id: ID!) { ${fields.join(' ')} }`;

    const { body } = await visitor.post(
      '/graphql',
      { query, variables: { id: taskId } },
      { headers: from('203.0.113.1') },
    );

    expect(new Set(body.errors.map(({ message }) => message))).toEqual(
      new Set([expect.stringContaining('One address is limited to 5 requests')]),
    );
    accepted(await visitor.get('/v1/caller', { headers: from('203.0.113.2') }));
  });

  it.each(['a cancellation', 'a replay'])('counts %s against the widget', async (kind) => {
    const visitor = (await newVisitor()).at(url);
    const { resultUrl } = accepted(await post(visitor, {}, KEY));
    const send = (headers: Record<string, string>) =>
      kind === 'a replay'
        ? post(visitor, {}, { ...KEY, ...headers })
        : visitor.post(`${resultUrl}/cancellation`, undefined, { headers });

    await eventually(async () => {
      const flood = Array.from({ length: 60 }, (_, at) => send(from(`203.0.113.${at}`)));
      const details = (await Promise.all(flood)).map(({ body }) => body.detail);
      expect(details).toContainEqual(expect.stringContaining('20 requests a second'));
    });
  });
});

describe('with a short retention and short-lived tokens', () => {
  const WORD = 'quokka';
  const tablesWith = async (text: string) => {
    const tables = await site.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
    const found = [];
    for (const { tablename } of tables) {
      const rows = await site.sql(`SELECT FROM ${tablename} t WHERE t::text ~ $1 LIMIT 1`, [
        `${text}|${Buffer.from(text).toString('hex')}`,
      ]);
      if (rows.length > 0) found.push(tablename);
    }
    return found;
  };

  it("leaves nothing of a visitor's question in any table or the vault, and a token expires", async () => {
    const { widgetId } = await createWidget(site.api);
    const visitor = await visitorOf(site.api, widgetId);
    const { task } = await visitor.ask(`${QUESTION} Asking for a ${WORD}.`);
    const feedback = { rating: 'unhelpful', comment: `No ${WORD} here.` };
    accepted(await visitor.put(`${task.resultUrl}/feedback`, feedback));
    const kept = (await site.api.ask(QUESTION)).task;
    accepted(await site.api.post('/v1/vault/backfills', {}));
    const receiptOf = async ({ taskId }) =>
      (await site.api.get(`/v1/vault/receipts/${taskId}`)).status;
    expect([await receiptOf(task), await receiptOf(kept)]).toEqual([404, 200]);
    expect(accepted(await site.api.get('/v1/vault/coverage')).missing).toBe(0);
    expect(await tablesWith(WORD)).toEqual(expect.arrayContaining(['tasks', 'artifacts']));

    const env = {
      FOOTNOTE_VISITOR_RETENTION_DAYS: '0.00000001',
      FOOTNOTE_VISITOR_TOKEN_SECONDS: '1',
      FOOTNOTE_TRUSTED_PROXIES: '',
    };
    const strict = site.api.at((await site.spawn({ role: 'api', env })).url);
    accepted(await strict.post('/v1/reconciliation/passes', { scans: ['visitor-retention'] }));

    expect(await tablesWith(WORD)).toEqual([]);
    expect((await site.api.get(kept.resultUrl)).status).toBe(200);
    const brief = await visitorOf(strict, widgetId);
    await until(async () => (await brief.get('/v1/caller')).status === 401);
  });

  it('ignores X-Forwarded-For from a proxy that is not listed', async () => {
    const visitor = await newVisitor({ limits: { addressPerDay: 1 } });
    const direct = visitor.at(site.processes.at(-1).url);
    expect((await post(direct, {}, from('203.0.113.1'))).status).toBe(200);
    expect((await post(direct, {}, from('203.0.113.2'))).status).toBe(429);
    expect(site.output).toContain('FOOTNOTE_TRUSTED_PROXIES');
  });
});
