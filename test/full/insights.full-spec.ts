import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Footnote } from '../../src/client/index.js';
import { containing, expectAccessible, expectText, press, useBrowser } from '../support/console.js';
import { accepted, type Api, Deployment, eventually, problemOf } from '../support/index.js';
import { askAndRate, settleInsights } from '../support/insights.js';
import { Scope } from '../support/scope.js';

let site: Deployment;
beforeAll(async () => {
  site = await Deployment.start();
});
afterAll(() => site.stop());

const LEASES = '# Leases\n\nA worker lease lasts 15 seconds before it expires.\n';
const HOW_LONG = 'How long does a worker lease last?';
const CHECK = { output: { format: 'claim-check-v1' } };

async function manual(): Promise<Scope> {
  const scope = new Scope(site.api);
  await scope.put('leases.md', LEASES);
  return scope;
}

const rate = (api: Api, taskId: string, feedback: object) =>
  api.put(`/v1/research-tasks/${taskId}/feedback`, feedback);

describe('feedback', () => {
  it('is given by whoever asked, replaces the last, and shows on the task', async () => {
    const asker = await site.keyFor();
    const { task } = await (await manual()).as(asker).ask(HOW_LONG);
    const { taskId } = task;
    const read = async () => accepted(await asker.get(`/v1/research-tasks/${taskId}`));
    expect(task.feedback).toBeNull();

    const client = new Footnote({ url: site.url, key: asker.key });
    const given = await client.rate(taskId, { rating: 'unhelpful', comment: ' Too short. ' });
    expect(given).toMatchObject({ rating: 'unhelpful', comment: 'Too short.' });
    expect(await read()).toEqual({ ...task, feedback: given });

    await site.cli(['task', 'rate', taskId, 'helpful'], { env: { FOOTNOTE_API_KEY: asker.key } });
    expect((await read()).feedback).toMatchObject({ rating: 'helpful', comment: null });

    const helpful = { rating: 'helpful' };
    const refusals = [
      await rate(await site.keyFor(), taskId, helpful),
      await rate(site.api, taskId, helpful),
      await rate(asker, taskId, { rating: 'fine' }),
      await rate(asker, taskId, { ...helpful, comment: 'x'.repeat(2001) }),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([404, 403, 400, 400]);
  });

  it.each(['an erasure', 'a tombstone'])(
    'is refused once the report is withdrawn, so no comment outlives %s',
    async (cause) => {
      const scope = await manual();
      const taskId = await askAndRate(scope, HOW_LONG, 'unhelpful', 'Not 15 seconds.');
      const stored = () =>
        site.sql(`SELECT feedback->>'comment' AS comment FROM tasks WHERE id = $1`, [taskId]);
      await eventually(async () => accepted(await site.api.get(`/v1/vault/receipts/${taskId}`)));
      if (cause === 'an erasure') await scope.erase('leases.md');
      else accepted(await site.api.post('/v1/vault/tombstones', { taskId, reason: 'Wrong' }));
      await eventually(async () => expect(await stored()).toEqual([{ comment: null }]));

      const reply = await rate(site.api, taskId, { rating: 'unhelpful', comment: LEASES });

      expect(problemOf(reply)).toEqual([410, 'EVIDENCE_WITHDRAWN']);
      expect(await stored()).toEqual([{ comment: null }]);
    },
  );

  it('is refused while there is no report', async () => {
    const { name: scope } = await manual();
    const fault = await site.process.arm('run.planner', { action: 'pause', times: 1 });
    const { taskId } = await site.api.submit(HOW_LONG, { scope });
    await fault.reached;
    const reply = await rate(site.api, taskId, { rating: 'helpful' });
    await fault.release();
    expect(problemOf(reply)).toEqual([409, 'NOTHING_TO_RATE']);
  });
});

it("one's tasks are searched by words, and listed without checks of statements", async () => {
  const asker = await site.keyFor();
  const scope = await manual();
  const [ETE, SIGNS, CHINESE] = ['Où est l’ÉTÉ?', 'Is C++ 100% (a.b) \\d?', '如何配置备份？'];
  for (const question of [HOW_LONG, ETE, SIGNS, CHINESE]) await scope.as(asker).ask(question);
  await scope.as(asker).ask('Penguins fly south.', CHECK);
  await scope.ask('Does a lease last for others?');
  const found = async (query) =>
    accepted(await asker.get('/v1/research-tasks', { query })).items.map((it) => it.question);

  expect(await found({ search: 'LAST lease' })).toEqual([HOW_LONG]);
  expect(await found({ search: 'été' })).toEqual([ETE]);
  expect(await found({ search: '备份' })).toEqual([CHINESE]);
  for (const search of ['c++', '%', '(a.', '\\d']) expect(await found({ search })).toEqual([SIGNS]);
  expect(await found({ search: 'l.ase' })).toEqual([]);
  const questions = { status: 'no_answer', format: 'grounded-report-v1' };
  expect(await found(questions)).toEqual([CHINESE, SIGNS, ETE]);
});

const SAML = 'How do I configure SAML login?';
const SAML_AGAIN = 'configuring the SAML login';
const INVOICE = 'Where can I download an invoice?';
const settle = () => settleInsights(site.api);
const curator = (options = {}) => site.keyFor({ roles: ['curator'], ...options });
const wordingsIn = async (scope: Scope, query = {}) =>
  (await scope.list('gaps', query)).map(({ count, questions }) => [count, ...questions]);

describe('gaps', () => {
  it('group what went unanswered or unhelpful, most asked first, and name no asker', async () => {
    const asker = await site.keyFor();
    const scope = (await manual()).as(asker);
    for (const question of [INVOICE, SAML, SAML_AGAIN, SAML, 'How do I configure LDAP login?'])
      await scope.ask(question);
    await askAndRate(scope, HOW_LONG, 'unhelpful', 'And in a cluster?');
    await askAndRate(scope, 'When does a worker lease expire?', 'helpful');
    const { task } = await scope.ask('Penguins fly south.', CHECK);
    await rate(asker, task.taskId, { rating: 'unhelpful' });
    const [{ taskId }] = accepted(
      await asker.get('/v1/research-tasks?status=no_answer'),
    ).items.slice(-1);
    accepted(await asker.post(`/v1/research-tasks/${taskId}/replays`));
    const cases = [{ id: 'x', question: 'Who painted the ceiling?', answerable: false }];
    accepted(await site.api.post('/v1/evaluations', { scope: scope.name, cases }));
    await settle();

    const curated = scope.as(await curator());
    expect(await wordingsIn(curated)).toEqual([
      [3, SAML, SAML_AGAIN],
      [1, HOW_LONG],
      [1, 'How do I configure LDAP login?'],
      [1, INVOICE],
    ]);
    const gaps = await curated.list('gaps');
    expect(gaps[1]).toMatchObject({
      status: 'open',
      unanswered: 0,
      unhelpful: 1,
      nearestSection: { documentId: 'leases.md', headings: ['Leases'] },
    });
    const asked = await curated.list('questions', { gapId: gaps[1].gapId });
    expect(asked).toMatchObject([
      { question: HOW_LONG, feedback: { comment: 'And in a cluster?' } },
    ]);
    expect(JSON.stringify([gaps, asked])).not.toContain(asker.subject);

    const first = accepted(await curated.api.get(`${scope.path}/gaps?limit=3`));
    expect(await wordingsIn(curated, { cursor: first.nextCursor })).toEqual([[1, INVOICE]]);
    const { stdout } = await site.cli(['gap', 'list', '--scope', scope.name]);
    expect(stdout).toMatch(/ 3 +How do I configure SAML login\? +2 /);
  });

  it('close by themselves when a version answers them, and an unchanged answer closes nothing', async () => {
    const scope = await manual();
    await scope.ask(INVOICE);
    await askAndRate(scope, HOW_LONG, 'unhelpful');
    await scope.put('leases.md', `${LEASES}\n# Other\n\nQuotas reset at midnight.\n`);
    await settle();
    expect(await wordingsIn(scope)).toEqual([
      [1, HOW_LONG],
      [1, INVOICE],
    ]);

    await scope.put(
      'billing.md',
      '# Invoices\n\nYou can download an invoice from the billing page.\n',
    );
    await eventually(async () => expect(await wordingsIn(scope)).toEqual([[1, HOW_LONG]]));
    await scope.put('leases.md', LEASES.replace('15', '45'));
    await settle();
    await eventually(async () => expect(await wordingsIn(scope)).toEqual([]));
    expect(await wordingsIn(scope, { status: 'closed' })).toEqual([
      [1, HOW_LONG],
      [1, INVOICE],
    ]);
  });

  it('stay open while the answer is in a document that their asker may not read', async () => {
    const scope = await manual();
    await scope.as(await site.keyFor()).ask(INVOICE);
    const page = '# Invoices\n\nYou can download an invoice from the billing page.\n';
    await scope.put('billing.md', page, { acl: 'finance' });
    await settle();
    expect(await wordingsIn(scope)).toEqual([[1, INVOICE]]);
  });

  it('stay dismissed when they are asked again, until they are reopened', async () => {
    const scope = await manual();
    await scope.ask(SAML);
    await settle();
    const curated = scope.as(await curator());
    const [{ gapId }] = await curated.list('gaps');
    const dismissal = `${scope.path}/gaps/${gapId}/dismissal`;
    expect(accepted(await curated.api.put(dismissal))).toMatchObject({ status: 'dismissed' });
    for (const question of [SAML, SAML_AGAIN]) await scope.ask(question);
    await settle();
    expect(await wordingsIn(curated)).toEqual([]);

    expect(accepted(await curated.api.delete(dismissal))).toMatchObject({
      status: 'open',
      count: 3,
    });
    expect(problemOf(await curated.api.put(`${scope.path}/gaps/none/dismissal`))).toEqual([
      404,
      'GAP_NOT_FOUND',
    ]);
  });

  it('stay open when they are grouped anew beside a dismissed wording', async () => {
    const scope = await manual();
    await scope.ask(SAML);
    const { task } = await scope.ask(SAML_AGAIN);
    await settle();
    const [{ gapId }] = await scope.list('gaps');
    accepted(await site.api.put(`${scope.path}/gaps/${gapId}/dismissal`));
    // As if another embedder had put it into a gap of its own.
    await site.sql(
      `UPDATE asked_questions SET (gap_id, gap_status, grouped_with) = ('gap-apart', 'open', NULL)
       WHERE task_id = $1`,
      [task.taskId],
    );
    await settle();
    expect(await scope.list('gaps')).toMatchObject([{ gapId, questions: [SAML_AGAIN] }]);

    for (const question of [SAML, SAML_AGAIN]) await scope.ask(question);
    await settle();
    expect(await wordingsIn(scope)).toEqual([[2, SAML_AGAIN]]);
  });

  it('stay open when they are asked of a scope that the dismissal did not reach', async () => {
    const [scope, other] = [await manual(), await manual()];
    await scope.ask(SAML);
    await settle();
    const [{ gapId }] = await scope.list('gaps');
    const limited = await curator({ scopes: [scope.name] });
    accepted(await limited.put(`${scope.path}/gaps/${gapId}/dismissal`));
    await site.api.ask(SAML, { scope: [scope.name, other.name] });
    await settle();
    expect(await wordingsIn(scope)).toEqual([[1, SAML]]);
  });

  it("are answered by a cited document, which has the scope's default list at most", async () => {
    const scope = new Scope(site.api);
    const folder = site.folder({ 'leases.md': LEASES });
    await site.cli(['ingest', folder, '--scope', scope.name, '--acl', 'staff,board']);
    const staff = scope.as(await site.keyFor({ roles: ['asker', 'curator'], groups: ['staff'] }));
    await staff.ask(SAML);
    await settle();
    const [{ gapId }] = await staff.list('gaps');
    const page = { title: SAML, answer: 'Configure SAML login under **Settings**, then Identity.' };
    const write = (more = {}) =>
      staff.api.post(`${scope.path}/gaps/${gapId}/answers`, { ...page, ...more });

    for (const acl of [[], ['staff', 'guests']]) expect((await write({ acl })).status).toBe(400);
    const { documentId, acl } = accepted(await write());
    expect(acl.sort()).toEqual(['board', 'staff']);
    await eventually(async () => expect(await wordingsIn(staff)).toEqual([]));
    expect((await staff.ask(SAML)).report.claims[0].citations[0]).toMatchObject({
      documentId,
      title: SAML,
    });
    expect(await scope.as(await site.keyFor()).documentIds()).toEqual([]);
  });
});

it('a curator turns rated answers into cases that an evaluation runs', async () => {
  const scope = await manual();
  const helpful = await askAndRate(scope, HOW_LONG, 'helpful');
  const unhelpful = await askAndRate(scope, 'When does a worker lease expire?', 'unhelpful');
  await settle();
  const { api } = scope.as(await curator());
  const add = (taskId: string, body = {}) =>
    api.post(`${scope.path}/questions/${taskId}/cases`, body);

  accepted(await add(helpful));
  expect((await add(unhelpful)).status).toBe(400);
  const { suiteId } = accepted(await add(unhelpful, { expected: 'after a missed heartbeat' }));
  expect(accepted(await site.api.get(`/v1/suites/${suiteId}/cases`)).items).toMatchObject([
    { content: { question: HOW_LONG, answers: [expect.stringContaining('15 seconds')] } },
    { content: { answers: ['after a missed heartbeat'] } },
  ]);
  const { stdout } = await site.cli(['eval', 'feedback', '--scope', scope.name, '--json'], {
    env: { FOOTNOTE_API_KEY: api.key },
  });
  expect(JSON.parse(stdout)).toMatchObject({ progress: { graded: 2 } });
});

describe('a curator', () => {
  const SALARIES = '# Salaries\n\nSalaries are reviewed each April.\n';
  const SECRET = 'Will Project Zebra bring layoffs?';

  /** All that it can learn of the questions of a scope. */
  async function seenBy(api: Api, { path }: Scope) {
    const read = async (what: string) => accepted(await api.get(`${path}/${what}`));
    return {
      gaps: (await read('gaps')).items.map(({ count, questions }) => [count, ...questions]),
      asked: (await read('questions')).items.map(({ question }) => question),
      top: (await read('usage/questions')).items.map(({ question }) => question),
      total: (await read('usage')).total.asked,
    };
  }
  const only = (question: string) => ({
    gaps: [[1, question]],
    asked: [question],
    top: [question],
    total: 1,
  });

  it('sees and counts nothing from an asker with wider access, or of a scope beyond its key', async () => {
    const [scope, other] = [await manual(), await manual()];
    await scope.ask(SAML);
    await scope.put('salaries.md', SALARIES, { acl: 'hr' });
    const insider = await site.keyFor({ groups: ['hr'] });
    const { taskId } = (await scope.as(insider).ask(SECRET)).task;
    await scope.as(insider).ask(SAML_AGAIN);
    await (await site.keyFor()).ask(INVOICE, { scope: [scope.name, other.name] });
    await settle();

    const limited = await curator({ scopes: [scope.name] });
    expect(await seenBy(limited, scope)).toEqual(only(SAML));
    expect(await seenBy(await curator(), other)).toEqual(only(INVOICE));
    expect((await seenBy(await curator({ groups: ['hr'] }), scope)).total).toBe(4);

    const [both, , secret] = await scope.list('gaps');
    const refusals = [
      await limited.put(`${scope.path}/gaps/${secret.gapId}/dismissal`),
      await limited.post(`${scope.path}/questions/${taskId}/cases`, { expected: 'no' }),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([404, 404]);
    accepted(await limited.put(`${scope.path}/gaps/${both.gapId}/dismissal`));
    expect(await wordingsIn(scope)).toEqual([
      [1, INVOICE],
      [1, SAML_AGAIN],
      [1, SECRET],
    ]);
  });

  it('loses a question when its document is closed, and all lose it when that is erased', async () => {
    const scope = await manual();
    await scope.put('salaries.md', SALARIES);
    const asker = scope.as(await site.keyFor());
    const taskId = await askAndRate(
      asker,
      'When are salaries reviewed?',
      'unhelpful',
      'Not April.',
    );
    await asker.ask('And by whom?', { followUpTo: taskId, corpusScope: [(await manual()).name] });
    await asker.ask(SAML);
    await settle();
    const outsider = await curator();
    expect((await seenBy(outsider, scope)).total).toBe(2);

    accepted(await site.api.put(`${scope.pathOf('salaries.md')}/access-list`, { acl: ['hr'] }));
    expect(await seenBy(outsider, scope)).toEqual(only(SAML));

    await scope.erase('salaries.md');
    expect(await seenBy(site.api, scope)).toEqual(only(SAML));
    await eventually(async () =>
      expect(
        await site.sql(
          `SELECT wording_key, vectors, feedback->>'comment' AS comment
           FROM asked_questions JOIN tasks ON id = task_id WHERE id = $1`,
          [taskId],
        ),
      ).toEqual([{ wording_key: null, vectors: null, comment: null }]),
    );
  });

  it('sees the subject of a second follow-up, unless that is closed to it', async () => {
    const [scope, closed] = [await manual(), await manual()];
    for (const begin of [() => closed.ask(SECRET), () => scope.ask(SAML)]) {
      const first = await begin();
      const { task } = await scope.ask('And on Windows?', { followUpTo: first.task.taskId });
      await scope.ask('And on macOS?', { followUpTo: task.taskId });
    }
    await settle();
    expect((await seenBy(await curator({ scopes: [scope.name] }), scope)).asked).toEqual([
      `${SAML} And on Windows? And on macOS?`,
      `${SAML} And on Windows?`,
      SAML,
      'And on Windows? And on macOS?',
      'And on Windows?',
    ]);
  });

  it('sees what a follow-up follows only if it may see that question too', async () => {
    const [scope, closed] = [await manual(), await manual()];
    const followUp = async (earlier: Scope, question: string, next: string) =>
      scope.ask(next, { followUpTo: (await earlier.ask(question)).task.taskId });
    await followUp(closed, SECRET, 'And in Paris?');
    await followUp(scope, SAML, 'And on Android?');
    await settle();
    expect((await seenBy(await curator({ scopes: [scope.name] }), scope)).asked).toEqual([
      `${SAML} And on Android?`,
      SAML,
      'And in Paris?',
    ]);
  });
});

it('usage gives the answer rate, the most asked questions and the pages, as JSON and as CSV', async () => {
  const scope = await manual();
  await scope.put('quotas.md', '# Quotas\n\nEach tenant may upload 200 files a day.\n');
  await scope.put('secret.md', '# Secret\n\nNothing here is cited.\n', { acl: 'hr' });
  const asker = scope.as(await site.keyFor());
  await askAndRate(asker, HOW_LONG, 'helpful');
  for (const question of ['how long does a worker  lease last', HOW_LONG, '=HYPERLINK("x")'])
    await asker.ask(question);
  await settle();
  const curated = scope.as(await curator());

  const { total, days } = accepted(await curated.api.get(`${scope.path}/usage?days=7`));
  expect(total).toEqual({
    asked: 4,
    answered: 3,
    doubtful: 0,
    unanswered: 1,
    answerRate: 0.75,
    helpful: 1,
    unhelpful: 0,
  });
  expect(days).toHaveLength(7);
  expect(days[0]).toMatchObject({ asked: 0, answerRate: null });
  expect(days.reduce((sum, { asked }) => sum + asked, 0)).toBe(4);
  expect(await curated.list('usage/cited-pages')).toMatchObject([
    { title: 'Leases', citations: 3 },
  ]);
  expect(await curated.list('usage/uncited-pages')).toMatchObject([{ documentId: 'quotas.md' }]);

  const file = join(site.scratch, 'questions.csv');
  await site.cli(['usage', 'export', 'questions', '--scope', scope.name, '--out', file]);
  expect(readFileSync(file, 'utf8').split('\r\n').slice(1)).toEqual([
    `"${HOW_LONG}",3,3,0,0,1,1,0`,
    `"'=HYPERLINK(""x"")",1,0,0,1,0,0,0`,
    '',
  ]);
  const rowsOf = async (table: string) =>
    accepted(await curated.api.get(`${scope.path}/usage/csv`, { query: { table } }))
      .trim()
      .split('\r\n').length - 1;
  expect(
    await Promise.all(['answer-rate', 'cited-pages', 'uncited-pages', 'gaps'].map(rowsOf)),
  ).toEqual([30, 1, 1, 1]);
});

describe('in the console, a curator', () => {
  const { signedIn } = useBrowser();
  const MARKUP = '<img src=x onerror=alert(1)> 如何申请退款？';
  let scope: Scope;

  beforeAll(async () => {
    scope = await manual();
    await scope.put('quotas.md', '# Quotas\n\nEach tenant may upload 200 files a day.\n');
    for (const question of [MARKUP, SAML, SAML_AGAIN, SAML]) await scope.ask(question);
    await askAndRate(scope, HOW_LONG, 'unhelpful', 'And in a cluster?');
    await settle();
  });

  async function opened(section: string, locale: string) {
    const page = await signedIn(await curator(), { locale });
    await page.evaluate(`location.hash = '#/${section}/${scope.name}'`);
    return page;
  }

  it('reads usage in Chinese, and downloads it', async () => {
    const page = await opened('usage', 'zh-CN');
    await expectText(page.locator('.headline'), '20%', '5');
    const card = (name: string) => page.getByRole('region', { name });
    await expectText(card('从未被引用的页面').getByRole('listitem'), 'Quotas quotas.md');
    await expectAccessible(page);

    const downloading = page.waitForEvent('download');
    await press(card('最常见的问题'), '下载 CSV');
    expect(readFileSync(await (await downloading).path(), 'utf8')).toContain(`"${SAML}",2,0,0,2`);
  });

  it('dismisses a gap, makes a case of another, and writes the answer to a third', async () => {
    const page = await opened('gaps', 'en-US');
    const titles = page.locator('.gap h2');
    const gap = (hasText: string) => page.locator('.gap').filter({ hasText });
    await expectText(titles, SAML, HOW_LONG, MARKUP);

    await press(gap(MARKUP), 'Dismiss');
    await expectText(titles, SAML, HOW_LONG);

    await page.getByText('Nearest section: Leases').click();
    await expectText(gap(HOW_LONG).locator('mark'), containing('15 seconds'));
    await gap(HOW_LONG).getByText('Show 1 question').click();
    await expectText(page.locator('blockquote'), 'And in a cluster?');
    await press(page, 'Make an evaluation case');
    await page.getByLabel('Words that the right answer holds').fill('per node');
    await press(page, 'Add the case');
    await expectText(gap(HOW_LONG).getByRole('status'), containing('has 1 case'));

    await press(gap(SAML), 'Write the answer');
    await page.locator('textarea').fill('Configure SAML login under Settings, then Identity.');
    await expectAccessible(page);
    await press(page, 'Publish');
    await expectText(titles, HOW_LONG);
  });
});
