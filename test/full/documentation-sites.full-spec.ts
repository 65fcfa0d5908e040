import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveBundle } from '../support/bundles.js';
import { accepted, type Api, Deployment, eventually } from '../support/index.js';
import { Scope } from '../support/scope.js';

const QUESTION = 'Which port does the relay listen on?';
const onPort = (port: number) => `The relay listens on port ${port}.`;
const PAGE =
  '# Relay\n\n## Ports & hosts\n\n--8<-- "parts/port.md"\n\n## Logs\n\nLogs are kept for nine days.\n';
const SITE = {
  'mkdocs.yml': 'site_name: W\nsite_url: https://docs.example.com/w/\n',
  'docs/relay.md': PAGE,
  'docs/other.md': '# Other\n\nBackups run at midnight.\n',
  'parts/port.md': `${onPort(7401)}\n`,
};

let site: Deployment;
let scope: Scope;
let folder: string;
let staff: Api;
let outsider: Api;

beforeAll(async () => {
  site = await Deployment.start();
  [staff, outsider] = [await site.keyFor({ groups: ['staff'] }), await site.keyFor()];
});
beforeEach(() => {
  scope = new Scope(site.api);
  folder = site.folder(SITE);
});
afterAll(() => site.stop());

async function ingest(from = folder, ...options: string[]) {
  const { code, stdout, stderr } = await site.cli([
    'ingest',
    from,
    '--scope',
    scope.name,
    '--json',
    ...options,
  ]);
  expect(code === 0 ? '' : stderr).toBe('');
  return JSON.parse(stdout);
}

const setList = async (id: string, acl: string[]) =>
  accepted(await site.api.put(`${scope.pathOf(id)}/access-list`, { acl }));
const textAt = (api: Api, { documentId, documentVersion }) =>
  api.get(`${scope.pathOf(documentId)}/versions/${documentVersion}`);
const reportOf = (api: Api, { taskId }) => api.get(`/v1/research-tasks/${taskId}/report`);

it('cites included text at its page, and makes a new version when that text or the site changes', async () => {
  expect((await ingest()).added).toEqual(['docs/other.md', 'docs/relay.md']);
  const { task, report } = await scope.ask(QUESTION);
  const [citation] = report.claims[0].citations;
  expect(citation).toMatchObject({
    documentId: 'docs/relay.md',
    quote: onPort(7401),
    url: 'https://docs.example.com/w/relay/#ports-hosts',
  });
  const { keys, folder: cwd } = await saveBundle(site, task.taskId);
  const bundle = (await site.cli(['evidence', task.taskId], { cwd })).stdout.trim();
  expect((await site.cli(['verify', bundle, '--keys', keys], { cwd })).stdout).toMatch(
    /^The bundle holds/,
  );
  expect(await ingest()).toMatchObject({ changed: [], unchanged: 2 });

  writeFileSync(join(folder, 'parts/port.md'), onPort(7402));
  expect((await ingest()).changed).toEqual(['docs/relay.md']);
  expect(await scope.answer(QUESTION)).toBe(onPort(7402));
  expect((await textAt(site.api, citation)).body).toBe(PAGE.replace(/--8<--.*/, onPort(7401)));

  writeFileSync(join(folder, 'mkdocs.yml'), 'site_url: https://new.example.com');
  await ingest();
  expect(await scope.list('documents')).toMatchObject([
    { url: 'https://new.example.com/other/', includes: [] },
    { url: 'https://new.example.com/relay/', includes: ['parts/port.md'] },
  ]);
});

it('takes the configuration from above the folder, but no text from there, a link, or a hidden file', async () => {
  const targets = [
    '../parts/port.md',
    'link.txt',
    'linked/port.md',
    'ignored.txt',
    'excluded.txt',
    '.env',
  ];
  const hidden = Object.fromEntries(targets.slice(3).map((name) => [`docs/${name}`, onPort(7403)]));
  const page = `# Relay\n\n${targets.map((name) => `<!--@include: ${name}-->\n`).join('')}`;
  const docs = join(
    site.folder({ ...SITE, ...hidden, 'docs/.gitignore': 'ignored.txt', 'docs/relay.md': page }),
    'docs',
  );
  symlinkSync('../parts/port.md', join(docs, 'link.txt'));
  symlinkSync('../parts', join(docs, 'linked'));

  const { warnings } = await ingest(docs, '--exclude', 'excluded.txt');

  expect(warnings).toEqual(
    targets.map((name) =>
      expect.stringContaining(`relay.md includes ${name}, which it was read without`),
    ),
  );
  const [, relay] = await scope.list('documents');
  expect(relay.url).toBe('https://docs.example.com/w/relay/');
  expect((await textAt(site.api, relay)).body.trim()).toBe('# Relay');
});

it('closes included text with its page, and the versions of a page with a file that they include', async () => {
  await ingest();
  const { task, report } = await scope.as(outsider).ask(QUESTION);
  const [citation] = report.claims[0].citations;
  await setList('docs/relay.md', ['staff']);
  expect(await scope.as(outsider).answer(QUESTION)).toBeNull();
  await setList('docs/relay.md', []);

  await setList('parts/port.md', ['staff']);
  expect(await scope.as(outsider).answer(QUESTION)).toBeNull();
  expect(await scope.as(outsider).documentIds()).toEqual(['docs/other.md']);
  expect((await reportOf(outsider, task)).status).toBe(410);
  expect(await scope.as(staff).documentIds()).toEqual(['docs/other.md', 'docs/relay.md']);

  writeFileSync(join(folder, 'parts/port.md'), onPort(7402));
  await ingest();
  expect(await scope.as(outsider).answer(QUESTION)).toBeNull();
  expect(await scope.as(staff).answer(QUESTION)).toBe(onPort(7402));

  writeFileSync(join(folder, 'docs/relay.md'), PAGE.replace(/--8<--.*/, ''));
  await ingest();
  expect(await scope.as(outsider).documentIds()).toEqual(['docs/other.md', 'docs/relay.md']);
  expect((await textAt(outsider, citation)).status).toBe(404);

  await setList('parts/port.md', []);
  expect((await reportOf(outsider, task)).status).toBe(200);
});

it('erases an included file from the pages that hold it, which come back without it', async () => {
  writeFileSync(join(folder, 'docs/other.md'), '# Other\n\n--8<-- "parts/port.md"\n');
  await ingest();
  writeFileSync(join(folder, 'docs/other.md'), SITE['docs/other.md']);
  await ingest();
  const { task } = await scope.ask(QUESTION);

  await scope.erase('parts/port.md');

  expect(await scope.documentIds()).toEqual(['docs/other.md']);
  expect((await reportOf(site.api, task)).status).toBe(410);
  const holding = 'SELECT FROM document_versions WHERE scope = $1 AND text LIKE $2';
  await eventually(async () => expect(await site.sql(holding, [scope.name, '%7401%'])).toEqual([]));
  expect(await ingest()).toMatchObject({
    added: ['docs/relay.md'],
    erased: ['parts/port.md'],
    warnings: ['docs/relay.md includes parts/port.md, which it was read without: it was erased.'],
  });
  expect(await site.sql(holding, [scope.name, '%7401%'])).toEqual([]);
  const stale = `${onPort(7401)}\n<!-- footnote-page {"includes":["parts/port.md"]} -->\n`;
  await expect(scope.put('docs/relay.md', stale)).rejects.toThrow('INCLUDES_ERASED');
});

describe('a fragment that is renamed', () => {
  function rename(from: string, to: string, page = 'docs/relay.md') {
    renameSync(join(folder, from), join(folder, to));
    writeFileSync(join(folder, page), PAGE.replace('parts/port.md', to));
  }

  it('keeps its list if it is edited, if its page moves too, and as a document', async () => {
    await ingest();
    await setList('parts/port.md', ['staff']);

    rename('parts/port.md', 'parts/b.md');
    writeFileSync(join(folder, 'parts/b.md'), onPort(7402));
    expect((await ingest()).warnings).toEqual([
      expect.stringContaining('includes parts/b.md, which takes the access list'),
    ]);
    expect(await scope.as(outsider).documentIds()).toEqual(['docs/other.md']);

    renameSync(join(folder, 'docs/relay.md'), join(folder, 'docs/moved.md'));
    rename('parts/b.md', 'parts/c.md', 'docs/moved.md');
    await ingest();
    expect(await scope.as(outsider).documentIds()).toEqual(['docs/other.md']);

    renameSync(join(folder, 'parts/c.md'), join(folder, 'docs/d.md'));
    await ingest();
    expect(await scope.as(outsider).documentIds()).toEqual(['docs/moved.md', 'docs/other.md']);
    expect(await scope.as(staff).answer(QUESTION)).toBe(onPort(7402));
  });

  it('is restricted and erased under its earlier name too, and stays out under a later one', async () => {
    await ingest();
    const { task } = await scope.as(outsider).ask(QUESTION);
    rename('parts/port.md', 'parts/b.md');
    await ingest();

    await setList('parts/b.md', ['staff']);
    expect((await reportOf(outsider, task)).status).toBe(410);
    await setList('parts/b.md', []);
    expect((await reportOf(outsider, task)).status).toBe(200);

    await scope.erase('parts/port.md');
    expect(await scope.documentIds()).toEqual(['docs/other.md']);
    rename('parts/b.md', 'parts/c.md');
    const { stdout } = await site.cli(['ingest', folder, '--scope', scope.name, '--json']);
    expect(JSON.parse(stdout).failed).toMatchObject([{ code: 'INCLUDES_ERASED' }]);
    expect(await scope.answer(QUESTION)).toBeNull();
  });
});

it('erases included text with its page', async () => {
  await ingest();
  await scope.erase('docs/relay.md');
  expect(await ingest()).toMatchObject({ added: [], erased: ['docs/relay.md'] });
  expect(await scope.answer(QUESTION)).toBeNull();
});

it('keeps a page closed after a restore from before its include was restricted', async () => {
  await ingest();
  const backup = join(site.scratch, 'footnote.dump');
  expect((await site.cli(['backup', backup])).code).toBe(0);
  writeFileSync(join(folder, 'parts/port.md'), onPort(7402));
  await ingest();
  await setList('parts/port.md', ['staff']);
  const rows = () =>
    site.sql('SELECT document_version FROM document_includes WHERE scope = $1 ORDER BY 1', [
      scope.name,
    ]);
  const before = await rows();

  await site.process.stop();
  await Promise.all([site.database.reset(), site.redis.flush()]);
  expect((await site.cli(['restore', backup])).code).toBe(0);
  await site.spawn();

  expect(before).toHaveLength(2);
  expect(await rows()).toEqual(before);
  expect(await scope.as(outsider).documentIds()).toEqual(['docs/other.md']);
});
