import { createHmac } from 'node:crypto';
import type { Page } from 'playwright-core';
import {
  containing,
  expectAccessible,
  expectText,
  goTo,
  press,
  useBrowser,
} from '../support/console.js';
import { GitServer } from '../support/git-server.js';
import { accepted, Deployment, eventually } from '../support/index.js';
import { Scope } from '../support/scope.js';
import { answer, htmlPage, WebSite } from '../support/web-site.js';

const { signedIn } = useBrowser();
const relayOn = (port: number) => `# Relay\n\nThe relay listens on port ${port}.\n`;
let site: Deployment;
let git: GitServer;
let remote: string;
let website: WebSite;

beforeAll(async () => {
  git = await GitServer.start({
    'docs/a.md': relayOn(7401),
    'docs/b.md': '# B\n\nTwo.\n',
    'docs/c.md': '# C\n\nThree.\n',
  });
  website = await WebSite.start({ '/': htmlPage('Home') });
  const { url, certificate } = await git.startHttps();
  remote = url;
  const env = {
    FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32,::1/128',
    NODE_EXTRA_CA_CERTS: certificate,
  };
  site = await Deployment.start({ env });
});
afterAll(() => Promise.all([site?.stop(), git?.stop(), website?.stop()]));

const files = (page: Page) => page.locator('li.entry > .row');
const documentsIn = async (scope: string) =>
  accepted(await site.api.get(`/v1/corpora/${scope}/documents`)).items.map(
    ({ documentId }) => documentId,
  );

async function push(url: string, secret: string, ref = 'refs/heads/main') {
  const body = JSON.stringify({ ref, repository: { default_branch: 'main' } });
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  const headers = {
    'content-type': 'application/json',
    'x-github-event': 'push',
    'x-hub-signature-256': signature,
  };
  const reply = await fetch(url, { method: 'POST', headers, body });
  return [reply.status, ((await reply.json()) as { queued?: boolean }).queued];
}

it('lets a curator add a repository, follow its pushes, decide, pause and remove it', async () => {
  git.token = 'first-token';
  const page = await signedIn(site.api);
  await goTo(page, 'Sources');
  await page.getByLabel(/^Address/).fill(remote);
  await page.getByLabel(/^Scope/).fill('manual');
  await page.getByLabel(/^Folder/).fill('docs');
  await expectAccessible(page);
  await press(page, 'Add and sync');
  await expectText(page.getByRole('alert'), containing('The source refused access.'));
  const [url = '', secret = ''] = await page.locator('.snippet code').allTextContents();

  await press(page, 'Edit');
  await page.locator('summary', { hasText: 'Credentials' }).click();
  await page.getByLabel('Token or password').fill('first-token');
  await press(page, 'Save');
  await expectText(files(page), 'Addeda.md', 'Addedb.md', 'Addedc.md');

  const { task } = await new Scope(site.api, 'manual').ask('Which port does the relay listen on?');
  git.commit({ 'docs/a.md': relayOn(7402) });
  expect(await push(url, 'another secret')).toEqual([401, undefined]);
  expect(await push(url, secret, 'refs/heads/draft')).toEqual([202, false]);
  expect(await push(url, secret)).toEqual([202, true]);
  await expectText(files(page), 'Changeda.md');
  await eventually(async () => {
    const { items } = accepted(await site.api.get('/v1/stale-reports'));
    expect(items.map(({ taskId }) => taskId)).toEqual([task.taskId]);
  });

  git.commit({ 'docs/b.md': null, 'docs/c.md': null });
  await push(url, secret);
  await expectText(files(page), 'Retiredb.md', 'Retiredc.md');
  expect(await documentsIn('manual')).toHaveLength(3);
  await expectAccessible(page);
  await press(page, 'Retire them');
  await eventually(async () => expect(await documentsIn('manual')).toEqual(['a.md']));

  await press(page, 'Pause');
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  expect(await push(url, secret)).toEqual([202, false]);
  await press(page, 'Remove');
  await press(page, 'Remove, and keep them');
  await page.getByRole('heading', { name: 'Add a source' }).waitFor();
  expect(await documentsIn('manual')).toEqual(['a.md']);
});

it('shows the result and the failure of a website in Chinese', async () => {
  accepted(await site.api.post('/v1/sources', { scope: 'site', url: website.origin }));
  const page = await signedIn(site.api, { locale: 'zh-CN' });
  await goTo(page, '数据源');
  const row = page.locator('a.entry', { hasText: website.origin });
  await expectText(row.locator('.badge'), '已同步');
  await expectAccessible(page);
  await row.click();
  await expectText(files(page), '新增index.html');

  website.override = answer(503, { 'retry-after': '0' });
  await press(page, '立即同步');
  await expectText(page.getByRole('alert'), containing('无法连接到数据源。 文档保持原样。'));
  expect(await documentsIn('site')).toEqual(['index.html']);
});

it('does not call a source in sync while the gate blocks its version', async () => {
  const scope = 'gated';
  const web = await WebSite.start({ '/': '<h1>Relay</h1><p>The relay listens on port 7401.</p>' });
  try {
    const { sourceId } = accepted(await site.api.post('/v1/sources', { scope, url: web.origin }));
    const page = await signedIn(site.api);
    await goTo(page, 'Sources');
    const badge = page.locator('a.entry', { hasText: web.origin }).locator('.badge');
    await expectText(badge, 'In sync');
    const question = 'Which port does the relay listen on?';
    const cases = [{ question, answerable: true, answers: ['7401'], doc: 'index.html' }];
    accepted(await site.api.post('/v1/suites', { scope, name: 'faq', cases }));
    const required = { suite: 'faq', holdsCorpus: true };
    accepted(await site.api.put(`/v1/corpora/${scope}/required-suite`, required));

    web.files.set('/', htmlPage('Bicycles'));
    accepted(await site.api.post(`/v1/sources/${sourceId}/syncs`, {}));
    await expectText(badge, 'Blocked by the gate');
  } finally {
    await web.stop();
  }
});
