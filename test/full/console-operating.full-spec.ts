import {
  answerOn,
  ask,
  containing,
  expectAccessible,
  expectText,
  goTo,
  press,
  useBrowser,
} from '../support/console.js';
import { createRelease, promote } from '../support/gate.js';
import { accepted, Deployment, eventually, installRelease } from '../support/index.js';
import { ModelServer } from '../support/model-server.js';
import { classifyTasks, recordTasks } from '../support/task-records.js';

const KEPT = 'Old backups are kept for 35 days.';
const WHICH_PORT = 'Which port does the proxy listen on?';
const PORT = 'The proxy listens on port 8443.';

let site: Deployment;
const { browser, signedIn } = useBrowser();

beforeAll(async () => {
  site = await Deployment.start();
  await site.api.putDocument('proxy.md', PORT);
  await site.api.putDocument('backups.md', KEPT, { scope: 'legal' });
  await installRelease(site, { bundle: { highImpactScopes: ['legal'] } });
});
afterAll(() => site?.stop());

it("lets a reviewer decide a handoff, and the asker's open page follows", async () => {
  const asker = await signedIn(await site.keyFor());
  await ask(asker, 'Who signs off old invoices?', 'legal');
  await expectText(asker.locator('.badge'), 'Needs a person');

  const reviewer = await signedIn(await site.keyFor({ roles: ['reviewer'], subject: 'counsel' }));
  await reviewer.getByLabel('Comment').fill('How many days are old backups kept?');
  await press(reviewer, 'Search again');

  await expectText(answerOn(asker), KEPT);
  await reviewer.getByLabel('Show').selectOption('Decided');
  await expectText(reviewer.locator('blockquote'), 'How many days are old backups kept?');
});

it('tells a reviewer whose decision came too late', async () => {
  const { task } = await site.api.ask('Who signs off old invoices?', { scope: 'legal' });
  const page = await signedIn(await site.keyFor({ roles: ['reviewer'] }));
  await page.route('**/graphql', async (route) => {
    if (route.request().postData().includes('decideHandoff'))
      accepted(await site.api.post(`/v1/research-tasks/${task.taskId}/cancellation`));
    await route.continue();
  });

  await press(page, 'Approve');

  await expectText(page.getByRole('alert'), containing('came too late'));
  await expectText(page.locator('main button'));
});

it('decides one handoff on a double click, and gives the asker the reason for a rejection', async () => {
  const user = await site.keyFor();
  const { task: other } = await user.ask('Who signs off travel?', { scope: 'legal' });
  const { task } = await user.ask('Who signs off old invoices?', { scope: 'legal' });
  const page = await signedIn(await site.keyFor({ roles: ['reviewer'] }));
  const card = page.getByRole('listitem').first();
  await expectText(
    card.locator('dd'),
    containing(user.subject),
    'legal',
    task.taskId,
    expect.any(String),
    expect.stringMatching(/\d{4}/),
  );
  await expectAccessible(page);

  await card.getByLabel('Comment').fill('Ask the finance team.');
  await card.getByRole('button', { name: 'Reject' }).click();
  await expectText(card.locator('.notice'), 'Your decision is recorded.');
  // The second click of a double click, on the worst place that it could land.
  await page.getByRole('button', { name: 'Reject' }).dispatchEvent('click', { detail: 2 });

  await expectText(page.locator('h2'), 'Who signs off old invoices?', 'Who signs off travel?');
  const asker = await signedIn(user);
  await asker.goto(`${site.url}/console#/tasks/${task.taskId}`);
  await expectText(asker.getByRole('alert').locator('blockquote'), 'Ask the finance team.');
  expect(accepted(await user.get(`/v1/research-tasks/${other.taskId}`)).status).toBe('needs_human');
});

it('shows a failure where it can be seen, in words for people', async () => {
  for (let more = 0; more < 2; more++)
    await site.api.ask('Who signs off travel?', { scope: 'legal' });
  const page = await signedIn(await site.keyFor({ roles: ['reviewer'] }));
  const refusal = {
    code: 'INTERNAL_ERROR',
    traceId: 'abc',
    detail: 'Give the traceId to an operator.',
  };
  await page.getByRole('listitem').first().waitFor();
  await page.route('**/graphql', (route) =>
    route.request().postData().includes('decideHandoff')
      ? route.fulfill({ status: 500, json: refusal })
      : route.continue(),
  );

  const approve = page.getByRole('button', { name: 'Approve' }).nth(1);
  await approve.evaluate((button) => button.scrollIntoView({ block: 'end' }));
  await approve.click();

  await expectText(
    page.getByRole('alert'),
    'Something went wrong in Footnote. An operator can look it up as abc.',
  );
  const { y, height } = await page.getByRole('alert').boundingBox();
  expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
});

it('runs queries and subscriptions in GraphiQL, under the session of the console', async () => {
  const { task } = await site.api.ask(WHICH_PORT);
  const page = await signedIn(site.api);
  await page.goto(`${site.url}/graphiql`);
  const result = page.locator('.result-window');

  await page.getByRole('button', { name: 'Execute query' }).click();
  await expectText(result, containing('"status": "'));

  await page.locator('.graphiql-query-editor .CodeMirror').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(`subscription { taskEvents(taskId: "${task.taskId}") { type } }`);
  await eventually(
    async () => {
      await page.keyboard.press('ControlOrMeta+Enter');
      expect(await result.textContent()).toContain('task.completed');
    },
    { intervalMs: 500 },
  );
});

it('stores no key that is given to GraphiQL, and leaves nothing behind on signing out', async () => {
  const { key, subject } = await site.keyFor();
  const page = await signedIn(site.api);
  const stored = async () => JSON.stringify(await page.context().storageState());
  const session = site.api.as(await page.evaluate<string>("localStorage['footnote.session']"));
  await page.goto(`${site.url}/graphiql`);
  await page.locator('.graphiql-query-editor .CodeMirror').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText('query Remembered { caller { subject } }');
  await page.getByRole('button', { name: 'Headers', exact: true }).click();
  await page.locator('.graphiql-editor-tool .graphiql-editor:not(.hidden) .CodeMirror').click();
  await page.keyboard.insertText(JSON.stringify({ Authorization: `Bearer ${key}` }));
  await page.getByRole('button', { name: 'Execute query' }).click();
  await expectText(page.locator('.result-window'), containing(subject));
  await eventually(async () => (await stored()).includes('graphiql:queries'));
  expect(await stored()).toContain('Remembered');
  expect(await stored()).not.toContain(key);

  await page.goto(`${site.url}/console`);
  await press(page, 'Sign out');
  await expectText(page.locator('form button'), 'Sign in');
  expect(await stored()).not.toMatch(/Remembered|fnt_/);
  expect((await session.get('/v1/caller')).status).toBe(401);
});

it('shows in GraphiQL why a subscription was refused', async () => {
  const page = await signedIn(site.api);
  const [explorer] = await Promise.all([page.waitForEvent('popup'), goTo(page, 'GraphiQL')]);

  for (const [subscription, reason] of [
    ['taskEvents(taskId: "task-none") { type }', 'No such task'],
    ['taskEvents(taskId: "task-none") { colour }', 'Cannot query field'],
  ]) {
    await explorer.locator('.graphiql-query-editor .CodeMirror').click();
    await explorer.keyboard.press('ControlOrMeta+a');
    await explorer.keyboard.insertText(`subscription { ${subscription} }`);
    // GraphiQL takes a moment to see that it is a subscription.
    await eventually(async () => {
      const [response] = await Promise.all([
        explorer.waitForResponse((reply) =>
          reply.request().postData()?.includes(subscription.slice(-8)),
        ),
        explorer.keyboard.press('ControlOrMeta+Enter'),
      ]);
      return response.url().endsWith('/stream');
    });
    await expectText(explorer.locator('.result-window'), containing(reason));
  }
});

describe('for an operator', () => {
  it('shows the queues without asking another host for fonts', async () => {
    const page = await browser().newPage({
      httpCredentials: { username: 'operator', password: site.adminKey },
    });
    const elsewhere: string[] = [];
    await page.route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (route) => {
        elsewhere.push(route.request().url());
        return route.abort();
      },
    );

    const queues = (await signedIn(site.api)).getByRole('link', { name: 'Queues' });
    await page.goto(`${site.url}/${await queues.getAttribute('href')}`);
    await page.getByRole('link', { name: 'webhooks' }).first().waitFor();
    await page.close();

    expect(elsewhere).toEqual([]);
  });

  it('lists releases with their verdicts', async () => {
    const lax = { bundle: { confirmMemoryWrites: false } };
    const { releaseId } = accepted(await site.api.post('/v1/releases', lax));
    const { decisionId } = accepted(
      await site.api.post(`/v1/releases/${releaseId}/promotion`, { canaryPercent: 0 }),
    );
    await eventually(
      async () =>
        accepted(await site.api.get(`/v1/release-decisions/${decisionId}`)).status === 'refused',
    );
    const page = await signedIn(site.api);

    await goTo(page, 'Releases');

    const release = page.getByRole('listitem').filter({ hasText: releaseId });
    await expectText(
      release.locator('summary'),
      containing('Verdict: Refused High severity failure'),
    );
    await release.locator('summary').click();
    await expectText(
      release
        .getByRole('listitem')
        .filter({ hasText: /^\w+Failed/ })
        .locator('strong'),
      'Security',
    );
  });

  it('shows the stages that a release had passed before it was rolled back', async () => {
    const releaseId = await createRelease(site.api, { bundle: { highImpactScopes: ['hr'] } });
    await promote(site.api, releaseId, { canaryPercent: 0 });
    accepted(await site.api.post(`/v1/releases/${releaseId}/rollback`, { reason: 'Too slow.' }));
    const page = await signedIn(site.api);

    await goTo(page, 'Releases');

    const release = page.getByRole('listitem').filter({ hasText: releaseId });
    await release.getByText('Rolled back by admin: Too slow.').waitFor();
    await release.locator('summary').click();
    await expectText(
      release
        .getByRole('listitem')
        .filter({ hasText: /^Security/ })
        .locator('.badge'),
      'Passed',
    );
    await expectAccessible(page);
  });

  it('charts both error budgets, latency and backlog, even after a fault in the service', async () => {
    await recordTasks(site, { count: 40, status: 'failed' });
    await classifyTasks(site);
    const { remaining } = (await site.api.graphql('{ errorBudget { actionable { remaining } } }'))
      .data.errorBudget.actionable;
    const page = await signedIn(site.api);

    await page.route('**/graphql', (route) =>
      route.request().postData().includes('sloReport')
        ? route.fulfill({ status: 500 })
        : route.continue(),
    );
    await goTo(page, 'Service');
    await page.getByText('Trying again').waitFor();
    await page.unrouteAll();

    await expectText(page.getByRole('alert'), containing('Releases are frozen'));
    await expectText(
      page.locator('.headline'),
      `Overspent by ${-remaining}`,
      containing('Overspent'),
      '0 queued',
      expect.stringMatching(/\dm?s$/),
    );
    await expectText(
      page.getByRole('region', { name: 'budget over time' }).locator('title').last(),
      containing(`Bad tasks left: ${remaining}`),
    );
    expect(await page.getByRole('img').count()).toBe(3);
  });
});

it.each(['en-US', 'zh-CN'])('passes axe on every page in %s, wide and narrow', async (locale) => {
  const page = await signedIn(site.api, { locale });

  for (const link of await page.locator('.navigation a[href^="#"]').all()) {
    await link.click();
    await link.and(page.locator('[aria-current=page]')).waitFor();
    await page.locator('main :is(.card, .empty)').first().waitFor();
    await expectText(page.locator('.loading'));
    const title = await page.locator('h1').textContent();
    expect([title, /\p{sc=Han}/u.test(title)]).toEqual([title, locale === 'zh-CN']);
    await expectAccessible(page);
  }
});

it('shows how far the index has come, until it is whole', async () => {
  const models = await ModelServer.start();
  const parts = Array.from({ length: 300 }, (_, at) => `## Part ${at}\n\nIts number is ${at}.\n`);
  await site.api.putDocument('parts.md', parts.join('\n'), { scope: 'parts' });
  const page = await signedIn(site.api);
  await page.goto(`${site.url}/console#/documents/parts`);
  const batches = await site.process.arm('embedding.after-batch', {
    action: 'pause',
    times: Infinity,
  });
  try {
    await installRelease(site, { models: { embedding: { url: models.url, model: 'small' } } });

    await expectText(
      page.locator('.readiness .row .muted'),
      expect.stringMatching(/^Indexing passages · \d+ of 300$/),
    );
    await expectAccessible(page);
    await batches.disarm();
    await expectText(page.locator('.readiness'));
  } finally {
    await models.stop();
  }
});
