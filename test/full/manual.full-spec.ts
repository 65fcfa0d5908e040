// Follows the tutorial and the guides. Tern's sample manual stands in for the reader's documents,
// and each test names the loopback servers that stand in for the addresses in its page.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  SMALLEST_MODEL,
  waitForReadiness,
  WITH_SMALLEST_MODEL,
} from '../support/built-in-models.js';
import { GitServer } from '../support/git-server.js';
import { HubMirror } from '../support/hub-mirror.js';
import { accepted, freePort, ROOT } from '../support/index.js';
import { shellBlocksIn } from '../support/manual-blocks.js';
import { ManualReader, type ReaderOptions } from '../support/manual-reader.js';
import { ModelServer } from '../support/model-server.js';
import { htmlPage, WebSite } from '../support/web-site.js';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

const DOCS = Object.fromEntries(
  readdirSync(join(ROOT, 'samples/en')).map((name) => [
    `docs/${name}`,
    read(ROOT, 'samples/en', name),
  ]),
);
const ASK = 'footnote ask "How many times is a failed job retried?"';

const running: { stop(): unknown }[] = [];
afterEach(() => Promise.all(running.splice(0).map((server) => server.stop())));

async function started<T extends { stop(): unknown }>(starting: Promise<T>): Promise<T> {
  const server = await starting;
  running.push(server);
  return server;
}

const newReader = (options: ReaderOptions) => started(ManualReader.create(options));

it("gives the tutorial's and the README's answers with the default models, and a box for visitors", async () => {
  const reader = await newReader({
    files: { ...DOCS, 'mkdocs.yml': 'site_name: Tern\nsite_url: https://docs.example.com/\n' },
    env: { FOOTNOTE_MODELS: 'on', FOOTNOTE_MODEL_COPIES: '1', FOOTNOTE_MODEL_THREADS: '1' },
  });

  await reader.follow('docs/tutorial.md');
  await waitForReadiness(reader.api, 'ready');
  const examples = shellBlocksIn('README.md').filter(({ shown }) => shown);
  for (const example of examples)
    await reader.check({
      ...example,
      script: example.script.replace('bin/footnote.js', 'footnote'),
    });

  expect(examples).toHaveLength(1);
  const [widgetId] = /widget-[\da-f]+/.exec(reader.output);
  const [script] = /\/widget\.js\?\S+/.exec(read(ROOT, 'docs/tutorial.md'));
  const served = await fetch(reader.url + script.replace('WIDGET_ID', widgetId));
  expect(await served.text()).toContain('footnote-ask');
  const token = await fetch(`${reader.url}/v1/visitor-tokens`, {
    method: 'POST',
    headers: { origin: 'http://127.0.0.1:8000', 'content-type': 'application/json' },
    body: JSON.stringify({ widgetId }),
  });
  expect(await token.json()).toHaveProperty('token');
}, 600_000);

it('tries a rewrite model, takes it back, and moves to a small embedder', async () => {
  const models = await started(ModelServer.start());
  const reader = await newReader({ env: { ...WITH_SMALLEST_MODEL, FOOTNOTE_EMBEDDERS: 'none' } });
  await reader.type('footnote start');

  await reader.follow('docs/guides/choose-models.md', {
    standIns: { 'http://127.0.0.1:11434/v1': models.url },
  });

  expect(models.rewrite.requests[0]).toMatchObject({ model: 'qwen3:8b' });
  const active = await reader.type('footnote release show');
  expect(active).toContain(SMALLEST_MODEL);
  expect(active).not.toContain('qwen3:8b');
});

it('searches by meaning with no hub, from a folder that was pulled before', async () => {
  const hub = await started(HubMirror.start());
  hub.mode = 'up';
  const reader = await newReader({ env: { ...WITH_SMALLEST_MODEL, HF_ENDPOINT: hub.url } });

  await reader.follow('docs/guides/work-offline.md', {
    standIns: { 'models pull': `models pull ${SMALLEST_MODEL}` },
    before: { 'footnote start': () => Object.assign(hub, { mode: 'down' }).asked.clear() },
  });

  await waitForReadiness(reader.api, 'ready');
  expect([...hub.asked]).toEqual([]);
});

// A start of the service is the dearest step, so these guides share one installation and run in
// the order in which its owner would need them. Each test can also run alone.
describe('an installation that begins on private servers', () => {
  const ASK_DOCS = `${ASK} --scope docs`;
  let reader: ManualReader;

  beforeAll(async () => {
    reader = await ManualReader.create({
      files: {
        ...DOCS,
        'README.md':
          '# Tern\n\nTern retries a failed job 3 times by default.\nThe server listens on port 8080 by default.\n',
      },
      env: {
        DATABASE_URL: undefined,
        REDIS_URL: undefined,
        FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32',
      },
    });
    await reader.type('footnote serve');
    await reader.type('footnote ingest docs --scope docs');
  });
  afterEach(() => rmSync(join(reader.folder, 'footnote.dump'), { force: true }));
  afterAll(() => reader.stop());

  it('restores a backup, and recovers an answer that is newer', async () => {
    const askAndArchive = () => reader.type(`${ASK_DOCS}\nfootnote vault backfill`);

    await reader.follow('docs/guides/back-up-and-restore.md', {
      before: { 'footnote backup': askAndArchive, 'footnote restore': askAndArchive },
    });

    for (const route of ['/v1/research-tasks', '/v1/recovered-reports'])
      expect(accepted(await reader.api.get(route)).items).toHaveLength(1);
  });

  it('keeps its answers through the steps of an upgrade', async () => {
    const { task } = JSON.parse(await reader.type(`${ASK_DOCS} --json`));

    await reader.follow('docs/guides/upgrade.md');

    expect(await reader.type(`footnote task show ${task.taskId}`)).toContain('three times');
  });

  it('syncs a repository and a website, and lists the answer that a commit made stale', async () => {
    const git = await started(GitServer.start(DOCS));
    const web = await started(WebSite.start({ '/guide/': htmlPage('Tern') }));

    await reader.follow('docs/guides/sync-a-source.md', {
      standIns: {
        'https://github.com/example/manual.git': git.url,
        'https://docs.example.com': web.origin,
      },
      before: {
        'source sync': async () => {
          await reader.type(`${ASK} --scope manual`);
          git.commit({
            'docs/retries.md': DOCS['docs/retries.md'].replace('job three', 'job five'),
          });
        },
      },
    });

    expect(await reader.type('footnote corpus documents --scope guide')).toContain('index.html');
  });

  it('moves to production with its answers, in the database and in the vault', async () => {
    const { task } = JSON.parse(await reader.type(`${ASK_DOCS} --json`));
    await reader.type('footnote vault backfill');

    await reader.follow('docs/guides/production.md', {
      standIns: {
        '/mnt/archive': reader.site.folder(),
        'postgres://footnote:PASSWORD@db/footnote?sslmode=verify-full': reader.site.database.url,
        'rediss://cache': reader.site.redis.url,
        'PORT=3001': `PORT=${await freePort()}`,
      },
    });

    expect(reader.output).toContain('has moved from the data directory');
    expect(await reader.site.sql('SELECT id FROM tasks')).toContainEqual({ id: task.taskId });
    expect(await reader.type('footnote vault inventory')).toContain(task.taskId);
    expect(await reader.type(ASK_DOCS)).toContain('three times');
  });

  it('fails a CI job on a contradiction, and leaves no service running', async () => {
    const settings =
      'DATABASE_URL REDIS_URL FOOTNOTE_ADMIN_KEY FOOTNOTE_VAULT_URL FOOTNOTE_VAULT_KEY';

    await reader.follow('docs/guides/check-claims-in-ci.md', {
      before: { mktemp: () => reader.type(`unset ${settings}`) },
    });

    expect(read(reader.folder, 'footnote.xml')).toContain('failures="1"');
    await expect(fetch(`${reader.url}/health/live`)).rejects.toThrow('fetch failed');
  });
});
