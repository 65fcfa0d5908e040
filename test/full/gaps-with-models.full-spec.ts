import { waitForReadiness, WITH_SMALLEST_MODEL } from '../support/built-in-models.js';
import { accepted, Deployment, eventually } from '../support/index.js';
import { settleInsights } from '../support/insights.js';
import { ModelServer, report } from '../support/model-server.js';
import { Scope } from '../support/scope.js';

let models: ModelServer;
let site: Deployment;
beforeAll(async () => {
  models = await ModelServer.start();
  site = await Deployment.start({ env: { ...WITH_SMALLEST_MODEL, ...models.settings('chat') } });
});
afterAll(() => Promise.all([site.stop(), models.stop()]));

it('groups by meaning, and closes a gap without asking the chat model', async () => {
  const scope = new Scope(site.api);
  await scope.put('leases.md', '# Leases\n\nA worker lease lasts 15 seconds before it expires.\n');
  await waitForReadiness(site.api, 'ready', scope.name);
  const [REMOVE, UNINSTALL] = ['How can I remove the app?', 'How do I uninstall the application?'];
  const INVOICE = 'Where can I download an invoice?';
  // The chat model abstains from all of them, even the one that the documents answer.
  const LEASE = 'How long does a worker lease last?';
  for (const question of [REMOVE, UNINSTALL, LEASE, INVOICE]) await scope.ask(question);
  await settleInsights(site.api);
  const wordings = async () => (await scope.list('gaps')).map(({ questions }) => questions);
  expect(await wordings()).toEqual([[REMOVE, UNINSTALL], [INVOICE], [LEASE]]);

  models.reset();
  await scope.put(
    'billing.md',
    '# Invoices\n\nYou can download an invoice from the billing page.\n',
  );
  await eventually(async () => expect(await wordings()).not.toContainEqual([INVOICE]));
  await settleInsights(site.api);

  expect(await wordings()).toEqual([[REMOVE, UNINSTALL], [LEASE]]);
  expect([models.chat.requests, models.rewrite.requests]).toEqual([[], []]);
  expect(await site.sql(`SELECT vectors FROM asked_questions WHERE gap_status = 'closed'`)).toEqual(
    [{ vectors: null }],
  );
});

it('takes a closest match for a gap, until its asker calls it helpful', async () => {
  const scope = new Scope(site.api);
  const quote = 'A worker lease lasts 15 seconds before it expires.';
  await scope.put('leases.md', `# Leases\n\n${quote}\n`);
  models.chat.next(report(quote));
  const { task } = await scope.ask('Which salary does a Lisbon bakery worker earn?');
  await settleInsights(site.api);
  expect(await scope.list('gaps')).toMatchObject([{ count: 1, doubtful: 1, unanswered: 0 }]);

  accepted(await site.api.put(`/v1/research-tasks/${task.taskId}/feedback`, { rating: 'helpful' }));
  expect(await scope.list('gaps')).toEqual([]);
});

it('tries first the question that the new text answers, behind a thousand that are asked more', async () => {
  const scope = new Scope(site.api);
  await scope.put('leases.md', '# Leases\n\nA worker lease lasts 15 seconds before it expires.\n');
  await waitForReadiness(site.api, 'ready', scope.name);
  const { task: other } = await scope.ask('Who painted chapel ceilings?');
  const { task } = await scope.ask('Where can I download an invoice?');
  await settleInsights(site.api);
  // Copies of the other question, which count as 1,001 wordings that were each asked twice.
  await site.sql(
    `WITH copies AS (SELECT $1 || '-' || n AS id, n / 2 AS wording FROM generate_series(0, 2001) n),
     made AS (
       INSERT INTO tasks
       SELECT copy.* FROM tasks t, copies c,
         jsonb_populate_record(t, jsonb_build_object('id', c.id, 'idempotency_key', c.id)) copy
       WHERE t.id = $1)
     INSERT INTO asked_questions (task_id, wording_key, scope, project_id, asked_at, checked_version,
       outcome, run_id, audience, gap_id, grouped_with)
     SELECT id, wording, scope, project_id, asked_at, checked_version,
       outcome, run_id, audience, gap_id, grouped_with
     FROM copies, asked_questions WHERE task_id = $1`,
    [other.taskId],
  );

  const page = '# Invoices\n\nYou can download an invoice from the billing page.\n';
  const { corpusVersion } = await scope.put('billing.md', page);

  // A row's xmin tells in which order it was written.
  await eventually(async () => {
    const [tried] = await site.sql(
      `SELECT (SELECT count(DISTINCT wording_key)::int FROM asked_questions
         WHERE checked_version = $2 AND age(xmin) > age(q.xmin)) AS earlier
       FROM asked_questions q WHERE task_id = $1 AND gap_status = 'closed'`,
      [task.taskId, corpusVersion],
    );
    expect(tried.earlier).toBeLessThan(1000);
  });
});
