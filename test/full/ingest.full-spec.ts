import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment, eventually, FOOTNOTE_BIN, Terminal } from '../support/index.js';
import { linesAt, pdf } from '../support/pdf.js';
import { Scope } from '../support/scope.js';

const QUESTION = 'Which port does the relay listen on?';
const onPort = (port: number) => `The relay listens on port ${port}.`;

let site: Deployment;
let scope: Scope;

beforeAll(async () => {
  site = await Deployment.start({ env: { FOOTNOTE_LEASE_MS: '3000' } });
});
beforeEach(async () => {
  scope = new Scope(site.api);
  await scope.put('port.md', onPort(7401));
});
afterAll(() => site.stop());

const ingest = (folder: string, options = ['--folder-name', 'manual', '--take-over']) =>
  site.cli(['ingest', folder, '--scope', scope.name, ...options]);

/** Enough files for several batches. */
function manual(prefix: string, port: number): string {
  const pages = Array.from({ length: 250 }, (_, page) => [`${prefix}/${page}.md`, `Page ${page}.`]);
  return site.folder({ ...Object.fromEntries(pages), 'port.md': onPort(port) });
}

async function expectPublishedOnce(): Promise<void> {
  await eventually(async () =>
    expect(await scope.list('versions')).toMatchObject([{ documents: 251 }, { documents: 1 }]),
  );
  expect(await scope.answer(QUESTION)).toBe(onPort(7402));
}

it('goes on without a command that is killed after it has sent its files', async () => {
  const folder = manual('new', 7402);
  const storing = await site.process.arm('corpus.before-store', { action: 'pause' });
  const args = [FOOTNOTE_BIN, 'ingest', folder, '--scope', scope.name, '--take-over'];
  const env = { ...site.env, FOOTNOTE_URL: site.url };
  const terminal = new Terminal(process.execPath, args, { env });
  await storing.reached;
  await terminal.signal('SIGKILL');
  await storing.release();

  await expectPublishedOnce();
});

it('waits through the restart of a service that is killed before the commit', async () => {
  const killed = site.process;
  await killed.arm('corpus.before-publish-commit', { action: 'kill' });
  const ingesting = ingest(manual('new', 7402));
  await eventually(() => !killed.running);
  await site.spawn({ env: { PORT: new URL(killed.url).port } });

  expect((await ingesting).code).toBe(0);
  await expectPublishedOnce();
});

it('serves the previous version while the next is being committed', async () => {
  const committing = await site.process.arm('corpus.before-publish-commit', { action: 'pause' });
  const ingesting = ingest(manual('new', 7402));
  await committing.reached;
  expect(await scope.answer(QUESTION)).toBe(onPort(7401));

  await committing.release();
  expect((await ingesting).code).toBe(0);
  expect(await scope.answer(QUESTION)).toBe(onPort(7402));
});

it('lets the later of two racing ingests win whole', async () => {
  const storing = await site.process.arm('corpus.before-store', { action: 'pause' });
  const slow = ingest(manual('slow', 7402));
  await storing.reached;
  expect((await ingest(manual('quick', 7403))).code).toBe(0);
  await storing.release();
  expect((await slow).code).toBe(0);

  const sizes = (await scope.list('versions')).map(({ documents }) => documents);
  expect(sizes).toEqual([251, 251, 1]);
  const { documents } = (await site.api.get(`${scope.path}/manifest`)).body;
  expect(JSON.stringify(documents)).not.toContain('quick/');
  expect(await scope.answer(QUESTION)).toBe(onPort(7402));
});

describe('a restricted folder', () => {
  const PAY = 'Engineers at level four earn ninety thousand a year.';
  const listOf = async (documentId: string) =>
    (await scope.list('documents')).find((it) => it.documentId === documentId)?.acl;

  it('stays so when another folder of the scope is opened', async () => {
    const folder = site.folder({ 'pay.md': PAY });
    await ingest(folder, ['--acl', 'hr']);
    await ingest(site.folder({ 'lunch.md': 'Lunch is at one.' }), ['--no-acl']);
    writeFileSync(join(folder, 'bonus.md'), 'Bonuses come in May.');
    await ingest(folder, []);

    await scope.put('upload.md', 'Leave is booked a month ahead.');

    const lists = await Promise.all(['bonus.md', 'upload.md', 'lunch.md'].map(listOf));
    expect(lists).toEqual([['hr'], ['hr'], []]);
  });

  it("opens the scope's default with it only if the scope has nothing else", async () => {
    scope = new Scope(site.api);
    const folder = site.folder({ 'pay.md': PAY });
    await ingest(folder, ['--acl', 'hr']);
    await ingest(folder, ['--no-acl']);
    await scope.put('lunch.md', 'Lunch is at one.');
    await ingest(folder, ['--acl', 'hr']);
    await ingest(folder, ['--acl', 'sales']);
    await scope.put('leave.md', 'Leave is booked a month ahead.');

    expect([await listOf('lunch.md'), await listOf('leave.md')]).toEqual([[], ['hr']]);
  });

  it('covers the files that it had before', async () => {
    const folder = site.folder({ 'pay.md': PAY, 'lunch.md': 'Lunch is at one.' });
    await ingest(folder, []);
    rmSync(join(folder, 'pay.md'));
    await ingest(folder, ['--acl', 'hr']);
    await site.cli(['corpus', 'restore', '--scope', scope.name]);

    expect(await listOf('pay.md')).toEqual(['hr']);
  });

  it('keeps the list of a renamed file that the ingesting key may not see', async () => {
    const folder = site.folder({ 'pay.md': PAY, 'lunch.md': 'Lunch is at one.' });
    await ingest(folder, []);
    await site.api.put(`${scope.pathOf('pay.md')}/access-list`, { acl: ['hr'] });
    renameSync(join(folder, 'pay.md'), join(folder, 'bands.md'));
    const created = await site.cli(['key', 'create', 'ci', '--role', 'curator']);
    const env = { FOOTNOTE_API_KEY: created.stdout.trim() };
    await site.cli(['ingest', folder, '--scope', scope.name], { env });

    expect(await listOf('bands.md')).toEqual(['hr']);
  });
});

it('loses no lease while a large PDF is ingested', async () => {
  const pages = Array.from({ length: 1500 }, (_, page) =>
    linesAt(
      700,
      ...Array.from({ length: 45 }, (_, line) => `Valve ${page}-${line} is checked every morning.`),
    ),
  );
  const folder = site.folder({ 'valves.pdf': pdf(pages) });
  const running = await site.process.arm('run.commit', { action: 'pause' });
  const asking = scope.ask(QUESTION);
  await running.reached;

  expect(await ingest(folder, [])).toMatchObject({ code: 0 });
  await running.release();

  expect((await asking).task).toMatchObject({ status: 'completed', attempt: 1 });
  expect((await scope.search('Valve 1234-17')).passages[0]).toMatchObject({ page: 1235 });
});
