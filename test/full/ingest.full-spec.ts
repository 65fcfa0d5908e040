import { Deployment, FOOTNOTE_BIN, Terminal } from '../support/index.js';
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

const ingest = (folder: string) => site.cli(['ingest', folder, '--scope', scope.name]);

/** Enough files for several batches. */
function manual(prefix: string, port: number): string {
  const pages = Array.from({ length: 250 }, (_, page) => [`${prefix}/${page}.md`, `Page ${page}.`]);
  return site.folder({ ...Object.fromEntries(pages), 'port.md': onPort(port) });
}

async function expectUnchangedUntilRepeated(folder: string): Promise<void> {
  expect(await scope.list('versions')).toMatchObject([{ documents: 1 }]);
  expect(await scope.answer(QUESTION)).toBe(onPort(7401));

  expect((await ingest(folder)).code).toBe(0);
  expect(await scope.list('versions')).toMatchObject([{ documents: 251 }, { documents: 1 }]);
  expect(await scope.answer(QUESTION)).toBe(onPort(7402));
}

it('publishes nothing when the command is killed', async () => {
  const folder = manual('new', 7402);
  const storing = await site.process.arm('corpus.before-store', { action: 'pause' });
  const args = [FOOTNOTE_BIN, 'ingest', folder, '--scope', scope.name];
  const env = { ...site.env, FOOTNOTE_URL: site.url };
  const terminal = new Terminal(process.execPath, args, { env });
  await storing.reached;
  await terminal.signal('SIGKILL');
  await storing.release();

  await expectUnchangedUntilRepeated(folder);
});

it('publishes nothing when the service is killed before the commit', async () => {
  const folder = manual('new', 7402);
  await site.process.arm('corpus.before-publish-commit', { action: 'kill' });
  expect((await ingest(folder)).code).toBe(1);
  await site.spawn();

  await expectUnchangedUntilRepeated(folder);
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
  expect((await site.api.get(`${scope.path}/manifest`)).text).not.toContain('quick/');
  expect(await scope.answer(QUESTION)).toBe(onPort(7402));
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

  expect(await ingest(folder)).toMatchObject({ code: 0 });
  await running.release();

  expect((await asking).task).toMatchObject({ status: 'completed', attempt: 1 });
  expect((await scope.search('Valve 1234-17')).passages[0]).toMatchObject({ page: 1235 });
});
