import { cpSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { Deployment, run } from '../support/index.js';
import { Scope } from '../support/scope.js';

const PORT = 'The relay listens on port 7401.';
const QUESTION = 'Which port does the relay listen on?';

let site: Deployment;
let scope: Scope;

beforeAll(async () => {
  site = await Deployment.start();
});
beforeEach(() => {
  scope = new Scope(site.api);
});
afterAll(() => site.stop());

async function ingest(folder: string, ...options: string[]) {
  const outcome = await site.cli(['ingest', folder, '--scope', scope.name, '--json', ...options]);
  return { code: outcome.code, stderr: outcome.stderr, ...JSON.parse(outcome.stdout || '{}') };
}

it('mirrors a folder in one version, after a dry run that changes nothing', async () => {
  const folder = site.folder({ 'a.md': 'One.', 'guide/b.txt': 'Two.', 'c.md': 'Three.' });
  expect(await ingest(folder)).toMatchObject({ code: 0, added: ['a.md', 'c.md', 'guide/b.txt'] });
  writeFileSync(join(folder, 'a.md'), PORT);
  writeFileSync(join(folder, 'd.md'), 'Four.');
  rmSync(join(folder, 'c.md'));
  const changes = { code: 0, added: ['d.md'], changed: ['a.md'], retired: ['c.md'], unchanged: 1 };

  expect(await ingest(folder, '--dry-run')).toMatchObject({ ...changes, corpusVersion: null });
  expect(await ingest(folder)).toMatchObject({ ...changes, documents: 3 });
  expect(await scope.answer(QUESTION)).toBe(PORT);

  const upload = await site.process.arm('corpus.before-store', { action: 'throw' });
  expect(await ingest(folder)).toMatchObject({ code: 0, unchanged: 3 });
  await upload.disarm();
  expect(await scope.list('versions')).toHaveLength(2);

  expect((await site.cli(['corpus', 'restore', '--scope', scope.name])).code).toBe(0);
  expect(await scope.documentIds()).toEqual(['a.md', 'c.md', 'guide/b.txt']);
});

it('honours .gitignore and globs, follows no link out, and records the commit', async () => {
  const names = ['a.md', 'b.txt', 'x.tmp.md', 'build/c.md', 'old/d.md', 'sub/e.md', '.notes/f.md'];
  const repository = site.folder({
    ...Object.fromEntries(names.map((name) => [`docs/${name}`, name])),
    '.gitignore': '*.tmp.md\r\nbuild/\r\n',
    'docs/sub/.gitignore': '!keep.tmp.md',
    'docs/sub/keep.tmp.md': 'Kept.',
    'outside.md': 'Outside.',
  });
  const folder = join(repository, 'docs');
  symlinkSync('../outside.md', join(folder, 'out.md'));
  symlinkSync('..', join(folder, 'up'));
  symlinkSync('a.md', join(folder, 'in.md'));
  const identity = [
    '-c',
    'user.name=T',
    '-c',
    'user.email=t@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  const git = (...args: string[]) => run('git', [...identity, ...args], { cwd: repository });
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'First');

  const { code, stderr } = await ingest(folder, '--include', '*.md', '--exclude', 'old');

  expect([code, stderr]).toEqual([0, expect.stringContaining('out.md does not lead to a file')]);
  expect(await scope.documentIds()).toEqual(['a.md', 'in.md', 'sub/e.md', 'sub/keep.tmp.md']);
  const gitCommit = (await git('rev-parse', 'HEAD')).stdout.trim();
  expect(await scope.list('versions')).toMatchObject([{ gitCommit }]);
});

it('empties a scope only when it is told to', async () => {
  const named = (folder: string, ...options: string[]) =>
    ingest(folder, '--folder-name', 'docs', ...options);
  await named(site.folder({ 'a.md': PORT }));
  const refusals = await Promise.all([
    named(site.folder()),
    named(join(site.scratch, 'typo')),
    named(site.folder({ 'a.md': PORT }), '--include', '*.markdown'),
    named(site.folder({ 'broken.pdf': 'x' })),
  ]);
  expect(refusals.map(({ code }) => code)).toEqual([1, 1, 1, 1]);
  expect(await scope.documentIds()).toEqual(['a.md']);

  expect(await named(site.folder(), '--allow-empty')).toMatchObject({ code: 0, documents: 0 });
});

it('names each bad file, keeps its previous version and publishes the others', async () => {
  await scope.put('port.md', PORT);
  await scope.put('emptied.md', 'Backups run at night.');
  const folder = site.folder({
    'emptied.md': '\n',
    'port.md': 'The relay\0',
    '旧.md': iconv.encode('默认端口是 7401。', 'gbk'),
    'large.pdf': 'x'.repeat(1_000_000),
    'good.md': '备份保留三十天。',
  });
  const { code, stderr, added } = await ingest(folder, '--take-over');

  expect([code, added]).toEqual([1, ['good.md']]);
  expect(stderr).toMatch(/emptied\.md is empty/);
  expect(stderr).toMatch(/port\.md holds NUL/);
  expect(stderr).toMatch(/旧\.md is not valid UTF-8.*--encoding gbk/);
  expect(stderr).toMatch(/large\.pdf is damaged/);
  expect(await scope.answer(QUESTION)).toBe(PORT);
  expect(await ingest(folder, '--encoding', 'gbk')).toMatchObject({
    added: ['旧.md'],
    changed: [],
  });
});

it('reads an unchanged file as it did before, when a new base URL uploads it again', async () => {
  const text = '备份文件保留三十天。';
  const folder = site.folder({ 'new.md': text, 'old.md': iconv.encode(text, 'gbk') });
  await ingest(folder);
  await ingest(folder, '--encoding', 'gbk', '--base-url', 'https://one.example.com');
  expect(await ingest(folder, '--base-url', 'https://two.example.com')).toMatchObject({ code: 0 });

  expect(await scope.list('documents')).toMatchObject([
    { encoding: null, url: 'https://two.example.com/new.md' },
    { encoding: 'gbk', url: 'https://two.example.com/old.md' },
  ]);
});

it('reads each file of a mixed folder in its own encoding, and mends one that was garbled', async () => {
  const kept = '备份文件保留七天';
  const port = '中继服务监听的端口是八千。';
  const folder = site.folder({ 'new.md': `# ${kept}`, 'old.md': iconv.encode(`# ${port}`, 'gbk') });
  const titles = async () => (await scope.list('documents')).map(({ title }) => title);
  expect(await ingest(folder, '--encoding', 'gbk')).toMatchObject({ code: 0 });
  expect(await titles()).toEqual([kept, port]);

  await site.api.put(scope.pathOf('new.md'), `# ${kept}`, { query: { encoding: 'gbk' } });
  expect(await titles()).toEqual([expect.not.stringContaining(kept), port]);
  writeFileSync(join(folder, 'old.md'), iconv.encode(`# 新${port}`, 'gbk'));
  expect(await ingest(folder)).toMatchObject({ code: 0 });
  expect(await titles()).toEqual([kept, `新${port}`]);
});

it('masks secrets on every way in, and names the file and the line', async () => {
  const password = ['Zq7Lm2', 'Xc9Vb4'].join('');
  const page = `# Staging\n\nThe password of the staging database is below.\n\n    password: ${password}`;
  const { code, stderr } = await ingest(site.folder({ 'a.md': page }));
  const { warnings } = await scope.put('b.txt', page);

  expect([code, stderr]).toEqual([0, expect.stringContaining('a.md has a secret on line 5')]);
  expect(warnings).toEqual(['b.txt has a secret on line 5 (password), which was masked.']);
  expect(await site.database.dump()).not.toContain(password);
});

it('retires only what came from its folder, and replaces the rest only when told to', async () => {
  const first = site.folder({ 'a.md': 'One.', 'port.md': PORT });
  const second = site.folder({ 'b.md': 'Two.', 'port.md': 'No port.', 'upload.md': 'Mine.' });
  await ingest(first);
  await scope.put('upload.md', 'Added in the console.');

  const { code, retired, stderr } = await ingest(second);
  expect([code, retired]).toEqual([1, []]);
  expect(stderr).toMatch(/port\.md came from the folder .*--take-over[^]*upload\.md was uploaded/);
  expect(await scope.answer(QUESTION)).toBe(PORT);

  expect(await ingest(second, '--take-over')).toMatchObject({ changed: ['port.md', 'upload.md'] });
  rmSync(join(first, 'port.md'));
  expect(await ingest(first)).toMatchObject({ code: 0, retired: [], documents: 4 });
});

it("replaces no upload unasked, even as the scope's first folder", async () => {
  await scope.put('port.md', PORT);
  const { code, stderr } = await ingest(site.folder({ 'port.md': 'No port.', 'a.md': 'One.' }));

  expect([code, stderr]).toEqual([1, expect.stringContaining('port.md was uploaded by itself')]);
  expect(await scope.answer(QUESTION)).toBe(PORT);
});

it('leaves out what any earlier ingest left out, until the globs are reset', async () => {
  const folder = site.folder({
    'a.md': 'One.',
    'b.txt': 'Two.',
    'hr/c.md': 'Three.',
    'd.md': 'Four.',
  });
  await ingest(folder, '--include', '*.md', '--exclude', 'hr');
  expect(await ingest(folder, '--exclude', 'd.md')).toMatchObject({ added: [], retired: ['d.md'] });
  expect(await ingest(folder)).toMatchObject({ added: [], documents: 1 });

  const { added } = await ingest(folder, '--reset-globs', '--exclude', 'hr');
  expect(added).toEqual(['b.txt', 'd.md']);
});

it('knows a checkout by its remote and subpath, wherever it is', async () => {
  const repository = site.folder({ 'docs/a.md': 'One.', 'docs/b.md': 'Two.' });
  await ingest(join(repository, 'docs'));
  await run('git', ['init'], { cwd: repository });
  await run('git', ['remote', 'add', 'origin', 'git@example.com:team/manual.git'], {
    cwd: repository,
  });
  await ingest(join(repository, 'docs'));

  const clone = site.folder();
  cpSync(repository, clone, { recursive: true });
  const remote = 'https://ci:token@example.com/team/manual';
  await run('git', ['remote', 'set-url', 'origin', remote], { cwd: clone });
  rmSync(join(clone, 'docs/b.md'));

  expect(await ingest(join(clone, 'docs'))).toMatchObject({
    folder: 'example.com/team/manual//docs',
    retired: ['b.md'],
  });
});

it('keeps the list of a renamed file, and asks when it cannot tell a rename', async () => {
  const pay = 'Engineers at level four earn ninety thousand a year, and are reviewed each March.';
  const folder = site.folder({ 'pay.md': pay, 'port.md': PORT });
  const lists = async () => (await scope.list('documents')).map((it) => [it.documentId, ...it.acl]);
  await ingest(folder);
  await site.api.put(`${scope.pathOf('pay.md')}/access-list`, { acl: ['hr'] });

  rmSync(join(folder, 'pay.md'));
  writeFileSync(join(folder, 'bands.md'), pay.replace('ninety', 'eighty'));
  writeFileSync(join(folder, 'lunch.md'), 'Lunch is at one.');
  expect((await ingest(folder)).renamed).toEqual([{ earlierId: 'pay.md', laterId: 'bands.md' }]);
  expect(await lists()).toEqual([['bands.md', 'hr'], ['lunch.md'], ['port.md']]);

  renameSync(join(folder, 'bands.md'), join(folder, 'grades.md'));
  writeFileSync(join(folder, 'grades.md'), 'Grade D pays 85k.');
  expect(await ingest(folder)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--renamed "bands.md=grades.md", or --deleted "bands.md"'),
  });
  expect(await lists()).toEqual([['bands.md', 'hr'], ['lunch.md'], ['port.md']]);
  await ingest(folder, '--renamed', 'bands.md=grades.md');
  expect(await lists()).toEqual([['grades.md', 'hr'], ['lunch.md'], ['port.md']]);

  rmSync(join(folder, 'grades.md'));
  writeFileSync(join(folder, 'parking.md'), 'Bicycles go in the yard.');
  await ingest(folder, '--deleted', 'grades.md');
  expect(await lists()).toEqual([['lunch.md'], ['parking.md'], ['port.md']]);
});

it('keeps access lists and links when none is named, and gives them to new files', async () => {
  const folder = site.folder({ 'my guide/net.md': `# Relay\n\n## Open ports\n\n${PORT}` });
  await ingest(folder, '--acl', 'ops, sre', '--label', 'team=ops');
  await ingest(folder, '--base-url', 'https://docs.example.com/{stem}/');
  writeFileSync(join(folder, 'new.md'), 'Backups run at night.');
  expect(await ingest(folder)).toMatchObject({ changed: [], restricted: ['new.md'] });
  const labelled = { labels: { team: 'ops' } };
  expect(await scope.list('documents')).toMatchObject([labelled, labelled]);
  await scope.put('new.md', 'Backups run at noon.');
  await scope.put('upload.md', 'Restores take an hour.');

  expect(await scope.list('documents')).toMatchObject([
    { acl: ['ops', 'sre'] },
    { acl: ['ops', 'sre'], url: 'https://docs.example.com/new/' },
    { acl: ['ops', 'sre'], url: null },
  ]);
  expect((await scope.ask(QUESTION)).report.claims[0].citations).toMatchObject([
    { url: 'https://docs.example.com/my%20guide/net/#open-ports', startLine: 5 },
  ]);

  await ingest(folder, '--no-acl', '--no-base-url');
  writeFileSync(join(folder, 'open.md'), 'Lunch is at one.');
  await ingest(folder);
  const open = { acl: [], url: null };
  expect(await scope.list('documents')).toMatchObject([open, open, open, { acl: ['ops', 'sre'] }]);
});

it('narrows the access list of a file that failed, and never widens it', async () => {
  const folder = site.folder({ 'a.md': PORT, 'b.md': 'Two.' });
  await ingest(folder, '--acl', 'ops,sre');
  writeFileSync(join(folder, 'a.md'), iconv.encode('端口已经删去，不再公开。', 'gbk'));

  expect(await ingest(folder, '--no-acl')).toMatchObject({ code: 1, accessChanged: ['b.md'] });
  expect(await scope.list('documents')).toMatchObject([{ acl: ['ops', 'sre'] }, { acl: [] }]);

  await ingest(folder, '--acl', 'ops');
  expect(await scope.list('documents')).toMatchObject([{ acl: ['ops'] }, { acl: ['ops'] }]);
});

it('takes a format that is new to a scope only once the user agrees', async () => {
  const folder = site.folder({ 'a.md': 'One.', 'compose.yaml': 'services: {}' });
  await ingest(folder);
  writeFileSync(join(folder, 'ports.csv'), 'Service,Port\nrelay,7401');

  const waiting = await ingest(folder);
  expect(waiting).toMatchObject({ code: 0, added: [] });
  expect(waiting.skipped.map(({ code }) => code)).toEqual(['UNSUPPORTED_FORMAT', 'NEW_FORMAT']);
  expect(waiting.stderr).toMatch(/ports\.csv.*--new-formats/);

  expect(await ingest(folder, '--new-formats')).toMatchObject({ added: ['ports.csv'] });
  expect(await scope.answer('What is the port of the relay?')).toContain('7401');
  writeFileSync(join(folder, 'more.csv'), 'Service,Port\nmail,25');
  expect(await ingest(folder)).toMatchObject({ added: ['more.csv'], retired: [] });
});
