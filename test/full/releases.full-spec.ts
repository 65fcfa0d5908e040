import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NO_LATENCY_LIMIT } from '../support/gate.js';
import { accepted, Deployment, installRelease } from '../support/index.js';

const EXAMPLE = 'examples/policy-bundle.yaml';
const CHAT = { url: 'http://127.0.0.1:9/v1', model: 'first' };

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start({
    env: {
      FOOTNOTE_CHAT_URL: `${CHAT.url}/`,
      FOOTNOTE_CHAT_MODEL: CHAT.model,
      FOOTNOTE_CHAT_KEY: 'chat-secret',
    },
  });
  await site.api.putDocument('a.md', 'The ingest gateway listens on port 8443.');
});
afterAll(() => site.stop());

const active = async () => accepted(await site.api.get('/v1/releases/active'));
const install = async (bundle) =>
  (await installRelease(site, { bundle: { planner: 'extractive', ...bundle } })).releaseId;
const rollBack = (id) => site.api.post(`/v1/releases/${id}/rollback`);
const create = async (file) =>
  JSON.parse((await site.cli(['release', 'create', '--json', '--bundle', file])).stdout);

describe('releases', () => {
  it('begin with one made from the settings, which holds no key and cannot be rolled back', async () => {
    const first = await active();

    expect(first.models).toEqual({
      chat: CHAT,
      rewrite: null,
      embedding: null,
      rerank: null,
      builtIn: [],
      ranker: expect.stringMatching(/-[0-9a-f]+$/),
    });
    expect(JSON.stringify(first)).not.toContain('chat-secret');
    expect((await rollBack(first.releaseId)).body.code).toBe('NO_EARLIER_RELEASE');
    expect(await active()).toEqual(first);
  });

  it('are the same for one bundle, however its file was saved', async () => {
    const text = `\ufeff${readFileSync(EXAMPLE, 'utf8').replaceAll('\n', '\r\n')}\r\n`;
    const folder = site.folder({ 'windows.yaml': Buffer.from(text, 'utf16le') });

    const clean = await create(EXAMPLE);
    const again = await create(join(folder, 'windows.yaml'));

    expect(clean).toMatchObject({
      status: 'inactive',
      models: { chat: CHAT },
      bundle: { maxAttempts: 5, onConflict: 'handoff' },
    });
    expect(again).toEqual(clean);
  });

  it.each([
    [{ bundle: { budgets: { maxStep: 3 } } }, 'budgets.maxStep is not a field'],
    [{ bundle: [] }, 'bundle must be an object'],
    [{ models: { chat: { url: 'localhost', model: 'm' } } }, 'models.chat.url must be an http'],
  ])('are not made from %j', async (input, detail) => {
    const { body } = await site.api.post('/v1/releases', input);
    expect(body).toMatchObject({ status: 400, detail: expect.stringContaining(detail) });
  });

  it('are for operators only', async () => {
    const admin = await site.keyFor({ roles: ['admin'] });
    expect((await admin.post('/v1/releases', {})).status).toBe(403);
  });

  it('give way to the one before when rolled back, even for a task that is already queued', async () => {
    const [good, bad] = [await install({ maxAttempts: 6 }), await install({ maxAttempts: 7 })];
    const fault = await site.process.arm('run.before-claim', { action: 'pause', times: 1 });
    const { taskId, releaseId } = await site.api.submit('Which port does the gateway listen on?');
    await fault.reached;

    expect((await rollBack(bad)).body.status).toBe('withdrawn');
    await fault.release();

    expect([releaseId, (await site.api.waitForTask(taskId)).releaseId]).toEqual([bad, good]);
    expect((await site.api.post(`/v1/releases/${bad}/promotion`)).body.code).toBe(
      'RELEASE_WITHDRAWN',
    );
  });

  it('do not follow changed settings until the command in the warning is run', async () => {
    await site.process.stop();
    const restarted = await site.spawn({ env: { FOOTNOTE_CHAT_MODEL: 'second' } });
    expect((await active()).models.chat).toEqual(CHAT);

    const [, command] = /run: footnote ([\w -]+)/.exec(restarted.output);
    const flags = ['--max-latency-ratio', `${NO_LATENCY_LIMIT.maxLatencyRatio}`];
    const applied = await site.cli([...command.split(' '), ...flags], {
      env: { FOOTNOTE_CHAT_URL: '', FOOTNOTE_CHAT_MODEL: '' },
    });

    expect(applied.stdout).toContain('promoted');
    expect(await active()).toMatchObject({
      models: { chat: { model: 'second' } },
      bundle: { maxAttempts: 6 },
    });
  });

  it('keep a model when a second is named, until --without removes it', async () => {
    const draft = async (flags: string[], env = {}) =>
      JSON.parse((await site.cli(['release', 'create', '--json', ...flags], { env })).stdout)
        .models;
    const [chat, rerank] = ['third', 'sorter'].map((model) => ({ url: CHAT.url, model }));
    const rewrite = { url: CHAT.url, model: 'writer' };
    await installRelease(site, { models: { chat, rewrite } });
    const shell = {
      FOOTNOTE_CHAT_URL: '',
      FOOTNOTE_RERANK_URL: rerank.url,
      FOOTNOTE_RERANK_MODEL: rerank.model,
    };

    expect(await draft(['--from-settings'], shell)).toMatchObject({ chat, rewrite, rerank });
    expect(await draft(['--without', 'rewrite'])).toMatchObject({ chat, rewrite: null });
  });

  it("move to this build's ranker at the next start, with a decision that says why", async () => {
    const before = await active();
    await site.process.stop();
    await site.sql(`UPDATE releases SET models = models || '{"ranker":"older"}' WHERE id = $1`, [
      before.releaseId,
    ]);
    await site.spawn();

    const after = await active();
    expect(after).toMatchObject({ models: before.models, policyBundleId: before.policyBundleId });
    expect(accepted(await site.api.get('/v1/release-decisions')).items[0]).toMatchObject({
      releaseId: after.releaseId,
      baselineReleaseId: before.releaseId,
      status: 'promoted',
    });
  });
});
