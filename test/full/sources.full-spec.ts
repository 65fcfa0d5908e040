import { createHash, createHmac } from 'node:crypto';
import { Footnote } from '../../src/client/index.js';
import { GitServer } from '../support/git-server.js';
import {
  accepted,
  type Api,
  Deployment,
  eventually,
  problemOf,
  type ServiceProcess,
  until,
} from '../support/index.js';
import { scrape } from '../support/metrics.js';
import { linesAt, pdf } from '../support/pdf.js';
import { Scope } from '../support/scope.js';
import { answer, htmlPage, sitemapOf, WebSite } from '../support/web-site.js';
import { WebhookReceiver } from '../support/webhook-receiver.js';

const QUESTION = 'Which port does the relay listen on?';
const onPort = (port: number) => `The relay listens on port ${port}.`;
const MANUAL = {
  'relay.md': onPort(7401),
  'backups.md': 'Nightly backups are stored in the cold archive bucket.',
  'quotas.md': 'Each tenant may upload 200 files a day.',
};
// Built here, so that no scanner takes this file for a leak.
const TOKEN = `ghp_${createHash('sha256').update('seed').digest('base64').replace(/\W/g, '').slice(0, 36)}`;

let site: Deployment;
let worker: ServiceProcess;
let receiver: WebhookReceiver;
let scope: Scope;
const servers: (GitServer | WebSite)[] = [];

beforeAll(async () => {
  receiver = await WebhookReceiver.start();
  const env = {
    ...WebhookReceiver.env,
    FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32',
    FOOTNOTE_LEASE_MS: '2000',
    FOOTNOTE_RATE_LIMIT: '100000',
  };
  site = await Deployment.start({ role: 'api', env });
  worker = await site.spawn({ role: 'worker' });
  accepted(await site.api.post('/v1/webhooks', { url: receiver.url }));
});
beforeEach(() => {
  scope = new Scope(site.api);
});
afterAll(() => Promise.all([site, receiver, ...servers].map(async (server) => server.stop())));

async function repository(files: Record<string, string | Buffer> = MANUAL): Promise<GitServer> {
  const git = await GitServer.start(files);
  servers.push(git);
  return git;
}

async function website(files: Parameters<typeof WebSite.start>[0]): Promise<WebSite> {
  const web = await WebSite.start(files);
  servers.push(web);
  return web;
}

const client = () => new Footnote({ url: site.url, key: site.adminKey });
const ended = (ingestionId: string) => client().waitForIngestion(ingestionId);
const sync = ({ sourceId }, body = {}) => client().syncSource(sourceId, body);

async function add(url: string, fields = {}) {
  const { source, sync: first } = await client().addSource({ scope: scope.name, url, ...fields });
  return { ...source, first };
}

const edit = ({ sourceId }, body: object, api: Api = site.api) =>
  api.call('PATCH', `/v1/sources/${sourceId}`, body);
const read = async ({ sourceId }) => accepted(await site.api.get(`/v1/sources/${sourceId}`));
const source = (...args: string[]) => site.cli(['source', ...args, '--scope', scope.name]);
const lists = async () =>
  Object.fromEntries((await scope.list('documents')).map((it) => [it.documentId, it.acl]));
const filesOf = async ({ ingestionId }, api: Api = site.api) =>
  accepted(await api.get(`/v1/ingestions/${ingestionId}/files`)).items.map(
    (it) => `${it.status} ${it.documentId}`,
  );
const announced = (type: string, field: string, value: string) =>
  until(() =>
    receiver.received
      .map(({ body }) => JSON.parse(body))
      .find((it) => it.type === type && it.data[field] === value),
  );
const storedTimes = () =>
  site.sql('SELECT document_id, stored_at FROM document_versions WHERE scope = $1 ORDER BY 2, 1', [
    scope.name,
  ]);

it('lists and announces the answer that a pushed commit made stale, with nobody running a command', async () => {
  const git = await repository();
  git.token = TOKEN;
  const added = await source('add', git.url, '--token', TOKEN, '--label', 'team=ops', '--json');
  const { sourceId, pushSecret, ...report } = JSON.parse(added.stdout);
  expect([added.code, report]).toMatchObject([
    0,
    { status: 'live', added: Object.keys(MANUAL).sort() },
  ]);
  const { task } = await scope.ask(QUESTION);
  await scope.ask('Where are nightly backups stored?');
  const before = await storedTimes();

  const commit = git.commit({ 'relay.md': onPort(7402) });
  const body = Buffer.from(JSON.stringify({ ref: 'refs/heads/main', after: commit }));
  const signature = `sha256=${createHmac('sha256', pushSecret).update(body).digest('hex')}`;
  const headers = {
    'content-type': 'application/json',
    'x-github-event': 'push',
    'x-hub-signature-256': signature,
  };
  accepted(await site.api.as().post(`/v1/sources/${sourceId}/push`, body, { headers }));

  await announced('report.stale', 'taskId', task.taskId);
  const stale = accepted(await site.api.get('/v1/stale-reports', { query: { scope: scope.name } }));
  expect(stale.items.map(({ taskId }) => taskId)).toEqual([task.taskId]);
  expect(await scope.answer(QUESTION)).toBe(onPort(7402));
  const stored = await read({ sourceId });
  expect(stored).toMatchObject({
    credentials: ['token'],
    labels: { team: 'ops' },
    lastSync: { trigger: 'push', gitCommit: commit, counts: { changed: 1, unchanged: 2 } },
  });
  expect(await storedTimes()).toEqual([
    ...before,
    expect.objectContaining({ document_id: 'relay.md' }),
  ]);
  const rows = await site.sql(
    `SELECT s::text, encode(sealed_credentials || sealed_push_secret, 'escape') FROM sources s`,
  );
  const shown = JSON.stringify([stored, rows, site.output]);
  expect([TOKEN, pushSecret].filter((secret) => shown.includes(secret))).toEqual([]);
});

it('syncs on its schedule, daily by default, and not while it or its scope is stopped', async () => {
  const git = await repository();
  const added = await add(git.url);
  const { nextSyncAt, lastSuccessAt } = await read(added);
  expect(Date.parse(nextSyncAt) - Date.parse(lastSuccessAt)).toBe(86_400_000);

  git.commit({ 'relay.md': onPort(7402) });
  await site.sql(`UPDATE sources SET next_sync_at = now() WHERE id = $1`, [added.sourceId]);
  accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['due-sources'] }));
  await eventually(async () =>
    expect((await read(added)).lastSync).toMatchObject({
      trigger: 'schedule',
      counts: { changed: 1 },
    }),
  );

  expect(accepted(await edit(added, { paused: true }))).toMatchObject({
    paused: true,
    nextSyncAt: null,
  });
  expect(accepted(await edit(added, { paused: false })).nextSyncAt).not.toBeNull();
  accepted(await site.api.delete(scope.path));
  expect(await read(added)).toMatchObject({ paused: true, nextSyncAt: null });
});

it('retires nothing when a token expires, says so everywhere, and recovers with a new one', async () => {
  const git = await repository();
  git.token = 'the-first-token';
  const added = await add(git.url, { credentials: { token: git.token } });
  git.token = 'the-second-token';

  const refused = await source('sync');
  expect([refused.code, refused.stderr]).toEqual([
    1,
    expect.stringContaining('SOURCE_ACCESS_DENIED'),
  ]);
  expect(await scope.list('versions')).toMatchObject([{ documents: 3 }]);
  expect((await announced('source.failed', 'sourceId', added.sourceId)).data.code).toBe(
    'SOURCE_ACCESS_DENIED',
  );
  expect((await scrape(site.api))['footnote_sources{status="failed"}']).toBe(1);
  const { nextSyncAt, lastSync } = await read(added);
  expect(Date.parse(nextSyncAt) - Date.parse(lastSync.finishedAt)).toBe(300_000);
  expect(problemOf(await edit(added, { url: `${receiver.url}/other.git` }))).toEqual([
    400,
    'INVALID_REQUEST',
  ]);

  expect((await source('add', git.url, '--token', git.token)).code).toBe(0);
  expect((await scrape(site.api))['footnote_sources{status="failed"}']).toBe(0);
  expect(await scope.list('versions')).toHaveLength(1);
});

it('parses only the changed pages of a site, and keeps them all through a partial outage', async () => {
  const names = Array.from({ length: 30 }, (_, page) => `/docs/page-${page}.html`);
  const web = await website(Object.fromEntries(names.map((name) => [name, htmlPage(name)])));
  web.files.set('/docs/sitemap.xml', sitemapOf(names.map((name) => web.origin + name)));
  const added = await add(`${web.origin}/docs/sitemap.xml`);
  const before = await storedTimes();
  expect(before).toHaveLength(30);

  web.files.set('/docs/page-3.html', htmlPage('Valves'));
  web.files.set('/docs/page-4.html', answer(410));
  expect(await filesOf(await sync(added))).toEqual(['changed page-3.html', 'retired page-4.html']);
  expect(await storedTimes()).toEqual([
    ...before,
    expect.objectContaining({ document_id: 'page-3.html' }),
  ]);

  web.files.set('/docs/page-5.html', htmlPage('Pumps'));
  web.override = answer(403);
  expect(await sync(added)).toMatchObject({ status: 'failed', corpusVersion: null });
  expect(await scope.list('versions')).toMatchObject([{ documents: 29 }, { documents: 30 }]);
});

it('keeps a diverted page through every sync, and publishes past a broken link', async () => {
  const web = await website({
    '/': htmlPage('Home', ['a.html', 'b.html', 'staff.html']),
    '/a.html': htmlPage('Valves'),
    '/b.html': htmlPage('Pumps'),
    '/staff.html': answer(403),
  });
  const added = await add(web.origin);
  expect(added.first).toMatchObject({ status: 'succeeded', counts: { added: 3, failed: 1 } });

  web.files.set('/a.html', answer(302, { location: '/maintenance' }));
  for (let round = 0; round < 3; round++) {
    expect(await filesOf(await sync(added))).toEqual(['failed a.html', 'failed staff.html']);
  }
  expect(await scope.documentIds()).toEqual(['a.html', 'b.html', 'index.html']);
});

it('waits for a curator before it retires most of a source, but not when the files only moved', async () => {
  const git = await repository();
  const added = await add(git.url);
  git.git('mv', 'relay.md', 'gateway.md');
  git.git('mv', 'quotas.md', 'limits.md');
  git.commit({});
  expect(await sync(added)).toMatchObject({
    status: 'succeeded',
    counts: { added: 2, retired: 2 },
  });

  git.commit({ 'gateway.md': null, 'limits.md': null });
  const held = await sync(added);
  expect([held.status, await filesOf(held)]).toEqual([
    'needs_confirmation',
    ['retired gateway.md', 'retired limits.md'],
  ]);
  expect((await announced('source.failed', 'sourceId', added.sourceId)).data.code).toBe(
    'RETIREMENT_UNCONFIRMED',
  );
  expect(await scope.documentIds()).toHaveLength(3);

  expect((await source('sync', 'manual', '--confirm-retirement')).code).toBe(0);
  expect(await scope.documentIds()).toEqual(['backups.md']);
});

it('changes and retires only its own documents, beside uploads and other sources', async () => {
  await scope.put('notes.md', 'An upload.');
  await scope.put('old.md', 'From before folders were recorded.');
  await site.sql(`INSERT INTO document_folders VALUES ('default', $1, 'old.md', '(unknown)')`, [
    scope.name,
  ]);
  const one = await add((await repository({ ...MANUAL, 'notes.md': 'From git.' })).url);
  expect(await filesOf(one.first)).toContain('failed notes.md');
  const two = await add((await repository({ 'relay.md': 'Another relay.' })).url, { acl: ['ops'] });
  expect(await lists()).toEqual({
    '@manual-2/relay.md': ['ops'],
    'backups.md': [],
    'notes.md': [],
    'old.md': [],
    'quotas.md': [],
    'relay.md': [],
  });
  expect(accepted(await site.api.get(`${scope.path}/manifest`)).defaultAcl).toEqual([]);

  expect(await filesOf(await sync(one, { takeOver: true }))).toEqual(['changed notes.md']);
  accepted(await site.api.delete(`/v1/sources/${one.sourceId}`));
  expect(await sync(two)).toMatchObject({ counts: { unchanged: 1, added: 0 } });
  accepted(await site.api.delete(`/v1/sources/${two.sourceId}?keepDocuments=true`));
  expect(await scope.documentIds()).toEqual(['@manual-2/relay.md', 'old.md']);
});

it('keeps access lists through edits and renames, and erased files out', async () => {
  const PAY =
    'Engineers at level four earn ninety thousand a year, and their leads earn a tenth more.';
  const git = await repository({ ...MANUAL, 'pay.md': PAY });
  const added = await add(git.url, { acl: ['staff', 'hr'] });
  const curator = await site.keyFor({ roles: ['curator'], groups: ['staff'] });
  accepted(await site.api.put(`${scope.pathOf('pay.md')}/access-list`, { acl: ['hr'] }));
  await scope.erase('quotas.md');

  git.commit({ 'pay.md': null, 'bands.md': PAY, 'limits.md': MANUAL['quotas.md'] });
  const renamed = await sync(added);
  expect(await filesOf(renamed)).toEqual([
    'added bands.md',
    'erased limits.md',
    'retired pay.md',
    'erased quotas.md',
  ]);
  expect(await filesOf(renamed, curator)).toEqual(['erased limits.md', 'erased quotas.md']);
  expect(problemOf(await edit(added, { acl: [] }, curator))).toEqual([403, 'FORBIDDEN']);
  accepted(await edit(added, { acl: [] }));
  expect(await lists()).toEqual({ 'backups.md': [], 'bands.md': ['hr'], 'relay.md': [] });

  git.commit({ 'bands.md': null, 'lunch.md': 'Lunch is at one.' });
  expect((await sync(added)).error?.code).toBe('RENAME_UNCLEAR');
  expect((await curator.get(`/v1/sources/${added.sourceId}`)).text).not.toContain('bands.md');
  await sync(added, { renamed: [{ earlierId: 'bands.md', laterId: 'lunch.md' }] });
  expect((await lists())['lunch.md']).toEqual(['hr']);
});

it("reads a repository's documentation site as an ingest of its folder would", async () => {
  const git = await repository({
    'mkdocs.yml':
      'site_name: Relay\nsite_url: https://docs.example.com/\nmarkdown_extensions:\n  - pymdownx.snippets:\n      base_path: docs\n',
    'docs/relay.md': '# Relay\n\n--8<-- "port.txt"\n',
    'docs/port.txt': onPort(7401),
  });
  const added = await add(git.url, { options: { folder: 'docs' } });
  git.commit({ 'docs/port.txt': onPort(7402) });
  await sync(added);

  expect(await scope.list('documents')).toContainEqual(
    expect.objectContaining({ documentId: 'relay.md', url: 'https://docs.example.com/relay/' }),
  );
  const { documentVersion } = (await scope.list('documents')).find(
    (it) => it.documentId === 'relay.md',
  );
  expect(
    (await site.api.get(`${scope.pathOf('relay.md')}/versions/${documentVersion}`)).text,
  ).toContain(onPort(7402));
});

it("opens no reused id to a group that the source's list leaves out", async () => {
  const first = await add((await repository()).url, { acl: ['sales', 'hr'] });
  accepted(await site.api.put(`${scope.pathOf('quotas.md')}/access-list`, { acl: ['sales'] }));
  accepted(await site.api.delete(`/v1/sources/${first.sourceId}`));
  await scope.put('leave.md', 'Ask your lead.', { acl: 'sales,hr' });
  await scope.put('deals.md', 'Deals close on Fridays.', { acl: 'sales' });

  const git = await repository({
    'relay.md': 'Reviews are held in March.',
    'quotas.md': 'Each team may hire two people.',
    'leave.md': 'Leave is thirty days.',
    'deals.md': 'Severance is three months of pay.',
  });
  const second = await add(git.url, { acl: ['hr', 'legal'], takeOver: true });
  expect(await filesOf(second.first)).toEqual([
    'failed deals.md',
    'changed leave.md',
    'failed quotas.md',
    'added relay.md',
  ]);
  expect(await lists()).toEqual({ 'deals.md': ['sales'], 'leave.md': ['hr'], 'relay.md': ['hr'] });

  accepted(await site.api.put(`${scope.pathOf('quotas.md')}/access-list`, { acl: ['hr'] }));
  expect(await filesOf(await sync(second))).toEqual(['failed deals.md', 'added quotas.md']);
});

it("holds a page to the list and the erasure of its own source's included file", async () => {
  const PHRASE = 'The vault opens with the brass key that hangs behind the clock.';
  await add((await repository({ 'setup.md': '# Setup\n\nPlug it in.\n' })).url);
  const git = await repository({
    'setup.md': `# Vault\n\n${PHRASE}\n`,
    'guide.md': '# Guide\n\nRead this first.\n\n--8<-- "setup.md"\n',
  });
  const second = await add(git.url);
  const asker = await site.keyFor();
  const guide = async () =>
    (await scope.list('documents')).find((it) => it.documentId === 'guide.md');
  const { documentVersion, includes } = await guide();
  const version = `${scope.pathOf('guide.md')}/versions/${documentVersion}`;
  const statuses = async (api: Api) => [
    (await api.get(version)).status,
    (await api.get(`${version}/original`)).status,
  ];
  expect(includes).toEqual(['@manual-2/setup.md']);

  accepted(await site.api.put(`${scope.pathOf('setup.md')}/access-list`, { acl: ['hr'] }));
  await scope.erase('setup.md');
  expect((await sync(second)).counts).toMatchObject({ changed: 0, unchanged: 2 });
  expect(await statuses(asker)).toEqual([200, 200]);

  const own = scope.pathOf('@manual-2/setup.md');
  accepted(await site.api.put(`${own}/access-list`, { acl: ['hr'] }));
  expect(await statuses(asker)).toEqual([404, 404]);
  await scope.erase('@manual-2/setup.md');
  expect(await statuses(site.api)).toEqual([410, 410]);
  await sync(second);
  expect((await guide()).includes).toEqual([]);
});

it('edits a source that is added again with other options, and never makes two of one', async () => {
  const git = await repository();
  const first = await add(git.url, { options: { include: ['*.md'] } });

  const again = await source('add', git.url, '--exclude', 'quotas.md', '--acl', 'staff', '--json');
  expect([again.code, JSON.parse(again.stdout)]).toMatchObject([
    0,
    { sourceId: first.sourceId, retired: ['quotas.md'] },
  ]);
  expect((await read(first)).options).toEqual({ include: ['*.md'], exclude: ['quotas.md'] });
  expect(await lists()).toEqual({ 'backups.md': ['staff'], 'relay.md': ['staff'] });

  const part = await add(git.url, { options: { folder: 'api' } });
  expect(problemOf(await edit(part, { options: {} }))).toEqual([409, 'SOURCE_EXISTS']);
  accepted(await site.api.delete(`/v1/sources/${part.sourceId}`));
});

it('shows no success for a sync or a removal that the gate blocks', async () => {
  const git = await repository();
  const added = await add(git.url);
  const { lastSuccessAt } = await read(added);
  const cases = [
    { id: 'port', question: QUESTION, answerable: true, answers: ['7401'], doc: 'relay.md' },
  ];
  accepted(await site.api.post('/v1/suites', { scope: scope.name, name: 'faq', cases }));
  accepted(await site.api.put(`${scope.path}/required-suite`, { suite: 'faq', holdsCorpus: true }));

  git.commit({ 'relay.md': 'This page has moved.' });
  expect((await source('sync')).code).toBe(4);
  expect(await read(added)).toMatchObject({
    lastSuccessAt,
    lastSync: { versionStatus: 'blocked', blockedReason: expect.stringContaining('QUALITY') },
  });
  expect((await source('list')).stdout).toContain('blocked by the gate');
  expect((await scrape(site.api))['footnote_sources{status="blocked"}']).toBe(1);

  const removed = await source('remove', 'manual');
  expect([removed.code, removed.stdout]).toEqual([4, expect.stringContaining('still served')]);
  expect(await scope.answer(QUESTION)).toBe(onPort(7401));
});

describe('originals', () => {
  const BOOK = pdf([linesAt(700, 'The first page says little.'), linesAt(700, onPort(7401))]);
  const pathOf = ({ documentId, documentVersion }) =>
    `${scope.pathOf(documentId)}/versions/${documentVersion}`;

  it('open at the page of a citation, under the same list and erasure as the text', async () => {
    await add((await repository({ 'book.pdf': BOOK })).url);
    const asker = await site.keyFor();
    const [citation] = (await scope.as(asker).ask(QUESTION)).report.claims[0].citations;
    const { path } = accepted(await asker.post(`${pathOf(citation)}/original-links`));
    const opened = await fetch(site.url + path);
    expect([citation.page, opened.headers.get('content-type')]).toEqual([2, 'application/pdf']);
    expect(Buffer.from(await opened.arrayBuffer())).toEqual(BOOK);

    accepted(await site.api.put(`${scope.pathOf('book.pdf')}/access-list`, { acl: ['hr'] }));
    expect((await fetch(site.url + path)).status).toBe(404);
    await scope.erase('book.pdf');
    expect((await site.api.get(`${pathOf(citation)}/original`)).status).toBe(410);
    await eventually(async () =>
      expect(
        await site.sql('SELECT FROM document_originals WHERE scope = $1', [scope.name]),
      ).toEqual([]),
    );
  });

  it('are not kept if they held a credential, and a page is never shown in place', async () => {
    const page = await scope.put('page.html', '<p>Hello.</p>');
    const { headers } = await site.api.get(`${pathOf(page)}/original`);
    expect(headers.get('content-disposition')).toMatch(/^attachment/);

    const same = await scope.put('page.html', `<p>Hello.</p><!-- ${TOKEN} -->`);
    expect(same.documentVersion).toBe(page.documentVersion);
    expect(problemOf(await site.api.get(`${pathOf(page)}/original`))).toEqual([
      404,
      'ORIGINAL_NOT_KEPT',
    ]);
    expect(await site.sql('SELECT FROM document_originals WHERE scope = $1', [scope.name])).toEqual(
      [],
    );
  });

  it('are read again by a newer parser, and left alone by an older one', async () => {
    await scope.put('old.md', onPort(7401), { acl: 'ops' });
    await scope.put('future.md', 'Stored by a later release.');
    await site.sql(
      `UPDATE document_versions SET parser_version = CASE document_id WHEN 'old.md' THEN 'markdown-1' ELSE 'markdown-999' END
       WHERE scope = $1`,
      [scope.name],
    );
    // As if the older parser had made another text of the same file.
    await site.sql(`UPDATE document_originals SET bytes = $2 WHERE scope = $1`, [
      scope.name,
      Buffer.from(onPort(7402)),
    ]);
    accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['outdated-documents'] }));
    const [reparse] = accepted(
      await site.api.get('/v1/ingestions', { query: { scope: scope.name } }),
    ).items;

    expect(await filesOf(await ended(reparse.ingestionId))).toEqual(['changed old.md']);
    expect(await scope.answer(QUESTION)).toBe(onPort(7402));
    expect(await lists()).toEqual({ 'future.md': [], 'old.md': ['ops'] });
  });
});

it('takes loose files as queued work, sealed while they wait, and retires nothing', async () => {
  await scope.put('notes.md', 'An upload.');
  const { ingestionId } = accepted(await site.api.post('/v1/ingestions', { scope: scope.name }));
  const path = `/v1/ingestions/${ingestionId}`;
  accepted(
    await site.api.put(`${path}/files/relay.md`, Buffer.from(`${onPort(7401)} Use ${TOKEN}.`)),
  );
  accepted(await site.api.put(`${path}/files/broken.pdf`, Buffer.from('No PDF.')));
  const waiting = await site.sql(
    `SELECT encode(sealed_content, 'escape') FROM ingestion_files WHERE ingestion_id = $1`,
    [ingestionId],
  );
  expect([waiting.length, JSON.stringify(waiting).includes(TOKEN)]).toEqual([2, false]);
  expect(await scope.documentIds()).toEqual(['notes.md']);

  expect(accepted(await site.api.post(`${path}/start`)).missing).toEqual([]);
  expect(await filesOf(await ended(ingestionId))).toEqual(['failed broken.pdf', 'added relay.md']);
  expect(await scope.documentIds()).toEqual(['notes.md', 'relay.md']);
  expect(problemOf(await site.api.put(`${path}/files/late.md`, Buffer.from('Late.')))).toEqual([
    409,
    'INGESTION_STARTED',
  ]);
});

it('publishes nothing of a sync that an edit overtook', async () => {
  const git = await repository();
  const parsed = await worker.arm('ingestion.parsed', { action: 'pause' });
  const added = accepted(await site.api.post('/v1/sources', { scope: scope.name, url: git.url }));
  await parsed.reached;
  const { activeSync } = accepted(await edit(added, { options: { exclude: ['quotas.md'] } }));
  await parsed.release();
  await ended(activeSync.ingestionId);

  expect((await ended(added.activeSync.ingestionId)).status).toBe('cancelled');
  expect(await scope.list('versions')).toMatchObject([{ documents: 2 }]);
});

it('publishes one version though a worker is killed at every step, while the command waits', async () => {
  const git = await repository();
  await worker.arm('ingestion.fetched', { action: 'kill' });
  const adding = source('add', git.url, '--json');
  for (const point of ['ingestion.parsed', 'corpus.before-publish-commit', 'ingestion.published']) {
    await eventually(() => !worker.running);
    expect((await site.api.get(scope.path)).status).toBe(404);
    worker = await site.spawn({ role: 'worker', faults: { [point]: { action: 'kill' } } });
  }
  await eventually(() => !worker.running);

  expect(JSON.parse((await adding).stdout)).toMatchObject({ status: 'live', counts: { added: 3 } });
  expect(await scope.list('versions')).toMatchObject([{ documents: 3 }]);
}, 240_000);
