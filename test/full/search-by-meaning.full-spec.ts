import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_MODELS } from '../../src/modules/policy/releases/default-models.js';
import {
  readinessOf,
  SMALLEST_MODEL,
  waitForReadiness,
  WITH_SMALLEST_MODEL,
} from '../support/built-in-models.js';
import { activeReleaseId, evaluate, GATEWAY } from '../support/gate.js';
import { HubMirror } from '../support/hub-mirror.js';
import { accepted, Deployment, eventually, installRelease, ROOT } from '../support/index.js';
import { ANSWER, QUESTION } from '../support/task-history.js';

const CASES = [{ id: 'port', question: GATEWAY.question, answers: ['8443'] }];

let hub: HubMirror;
let site: Deployment;

/** With an empty folder of models, and a hub that is down. */
async function install(env: object) {
  hub = await HubMirror.start();
  site = await Deployment.create({ env: { ...env, HF_ENDPOINT: hub.url } });
  site.env.FOOTNOTE_MODEL_DIR = site.folder();
}
async function uninstall() {
  await site.stop();
  hub.stop();
}
const active = async () => accepted(await site.api.get('/v1/releases/active'));
const ingest = (scope: string, files: Record<string, string>) =>
  site.cli(['ingest', site.folder(files), '--scope', scope]);

describe('with the default models and no hub', () => {
  beforeAll(async () => {
    await install({ FOOTNOTE_MODELS: 'on' });
    await site.spawn();
  });
  afterAll(uninstall);

  it('ingests, says why it answers by words, and asks for no English model for Chinese', async () => {
    expect([(await active()).models.builtIn, hub.asked.size]).toEqual([DEFAULT_MODELS, 0]);

    const { code, stderr } = await ingest('zh', {
      'a.md': '# 队列\n\n任务队列最多容纳 500 个任务。\n',
    });

    expect(code).toBe(0);
    expect(stderr).toMatch(
      /is not available\. The hub answered 503\. Answers are found by words\./,
    );
    const { report } = await site.api.ask('任务队列最多容纳多少个任务？', { scope: 'zh' });
    expect(report).toMatchObject({ status: 'answered', retrievalEvidence: { mode: 'sparse' } });
    expect(report.degradations).toContain('EMBEDDER_NOT_READY');
    await site.api.ask('How many tasks does the queue hold?', { scope: 'zh' });
    const forAny = DEFAULT_MODELS.filter(({ language }) => language === 'any');
    await eventually(() => expect(hub.asked).toEqual(new Set(forAny.map(({ model }) => model))));
  });

  it("passes a scope's gate by words, and says so", async () => {
    const scope = 'gated';
    await site.api.putDocument('a.md', GATEWAY.sentence, { scope });
    accepted(await site.api.post('/v1/suites', { name: 'ports', scope, cases: CASES }));
    accepted(
      await site.api.put(`/v1/corpora/${scope}/required-suite`, {
        suite: 'ports',
        holdsCorpus: true,
      }),
    );

    await site.api.putDocument('b.md', 'Backups are kept for 35 days.', { scope });

    await eventually(async () => {
      expect(accepted(await site.api.get('/v1/evaluations')).items).toMatchObject([
        { allowed: true, byWords: true },
        { allowed: true, byWords: true },
      ]);
    });
    const { code, stdout } = await site.cli(['eval', 'ports', '--scope', scope]);
    expect([code, stdout]).toEqual([0, expect.stringContaining('were searched by words')]);
  });
});

describe('with a real embedder', () => {
  const scope = 'office';
  const search = async (api = site.api) =>
    accepted(
      await api.post('/v1/search', { query: 'retention period of bills', corpusScope: [scope] }),
    );
  const count = async (table: string, documentId: string) =>
    (await site.sql(`SELECT FROM ${table} WHERE document_id = $1`, [documentId])).length;

  beforeAll(async () => {
    await install(WITH_SMALLEST_MODEL);
    hub.mode = 'corrupt';
    await site.spawn();
    await site.api.putDocument('port.md', GATEWAY.sentence, { scope });
    await site.api.putDocument('records.md', 'Invoices are deleted after seven years.', {
      scope,
      acl: 'finance',
    });
  });
  afterAll(uninstall);

  it('refuses a corrupt download, fetches it again, and then searches by meaning', async () => {
    expect((await waitForReadiness(site.api, 'unavailable')).summary).toContain('pinned hash');
    expect(await search()).toMatchObject({ mode: 'sparse', degradations: ['EMBEDDER_NOT_READY'] });

    hub.mode = 'up';
    await waitForReadiness(site.api, 'ready');

    const { mode, degradations, passages } = await search();
    expect([mode, degradations]).toEqual(['hybrid', []]);
    expect(passages.map(({ documentId }) => documentId)).toContain('records.md');
    expect(await evaluate(site.api, { scope, cases: CASES })).toMatchObject({
      allowed: true,
      byWords: false,
    });
  });

  it('neither finds nor counts a document that is hidden from the asker', async () => {
    const asker = await site.keyFor();
    const found = await search(asker);
    expect(found.mode).toBe('hybrid');
    expect(JSON.stringify(found)).not.toMatch(/Invoices|records/);
    expect((await readinessOf(asker)).models).toMatchObject([{ totalChunks: 1 }]);
  });

  it('goes on from the last stored batch after kill -9', async () => {
    const parts = Array.from({ length: 72 }, (_, at) => `## Part ${at}\n\nWidget number ${at}.\n`);
    const crash = await site.process.arm('embedding.after-batch', { action: 'pause', times: 2 });
    await site.api.putDocument('long.md', parts.join('\n'), { scope });
    await eventually(() => crash.hits.length === 2);
    expect(await readinessOf(site.api, scope)).toMatchObject({
      status: 'preparing',
      summary: 'Embedding with all-MiniLM-L6-v2: 66 of 74.',
    });
    expect((await search()).degradations).toEqual(['DENSE_INDEX_INCOMPLETE']);
    await site.process.kill();

    hub.mode = 'down';
    const counting = { 'embedding.after-batch': { action: 'pause' as const } };
    const resumed = (await site.spawn({ faults: counting })).faults['embedding.after-batch'];

    expect(await resumed.reached).toBe(SMALLEST_MODEL);
    expect(await count('chunk_vectors', 'long.md')).toBe(72);
    await resumed.release();
  });

  it('forgets the vectors and the language of an erased document', async () => {
    const stored = async () => [
      await count('chunk_vectors', 'records.md'),
      await count('document_languages', 'records.md'),
    ];
    expect(await stored()).toEqual([1, 1]);

    accepted(await site.api.post(`/v1/corpora/${scope}/documents/records.md/erasure`));

    expect(JSON.stringify(await search())).not.toContain('Invoices');
    await eventually(async () => expect(await stored()).toEqual([0, 0]));
  });
});

describe('an installation of release 1', () => {
  const folder = join(ROOT, 'test/fixtures/release-1/installation');
  const stored = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  const withModels = { env: { FOOTNOTE_MODELS: 'on' } };

  beforeEach(async () => {
    await install(stored.env);
    cpSync(join(folder, 'vault'), join(site.dataDir, 'vault'), { recursive: true });
    const { code, stderr } = await site.cli(['restore', join(folder, 'database.dump')]);
    if (code !== 0) throw new Error(stderr);
  });
  afterEach(uninstall);

  it('with default settings moves to the models, and stays off them after a rollback', async () => {
    const oldReleaseId = stored.finished[0].releaseId;
    await site.spawn(withModels);

    const { releaseId, models } = await active();
    expect(models.builtIn).toEqual(DEFAULT_MODELS);
    const asker = site.api.as(stored.askerKey);
    expect((await asker.ask(QUESTION)).report.answer).toBe(ANSWER);

    accepted(await site.api.post(`/v1/releases/${releaseId}/rollback`));
    await site.process.stop();
    await site.spawn(withModels);
    expect(await activeReleaseId(site.api)).toBe(oldReleaseId);
  });

  it('with a policy of its own is told the one command, which needs no hub', async () => {
    await site.spawn();
    const own = await installRelease(site, { bundle: { maxAttempts: 6 } });
    await site.process.stop();
    const restarted = await site.spawn(withModels);
    expect(await activeReleaseId(site.api)).toBe(own.releaseId);

    const [, command] = /built-in models.* run: footnote ([\w -]+)/.exec(restarted.output);
    const { code, stdout } = await site.cli(command.split(' '));

    expect([code, stdout]).toEqual([0, expect.stringContaining('Compared by words')]);
    expect(await active()).toMatchObject({
      models: { builtIn: DEFAULT_MODELS },
      bundle: { maxAttempts: 6 },
    });
  });
});
