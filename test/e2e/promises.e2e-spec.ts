import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, findBreakingChanges } from 'graphql';
import { restBreaks } from '../support/api-breaks.js';
import { waitForReadiness } from '../support/built-in-models.js';
import { descriptionsOf } from '../support/descriptions.js';
import { accepted, Deployment, ROOT } from '../support/index.js';
import { openEventSource } from '../support/streams.js';
import { surfaceBreaks, surfaceOf } from '../support/surface.js';
import { ANSWER, QUESTION } from '../support/task-history.js';
import { vaultCommand } from '../support/vault.js';
import { visitorOf } from '../support/visitors.js';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');
const releases = readdirSync(join(ROOT, 'test/fixtures')).filter((name) => /^release-/.test(name));

describe.each(releases)('a program written against %s', (release) => {
  const frozen = (file) => read('test/fixtures', release, file);

  it('meets no break in the GraphQL schema', () => {
    const [was, is] = [frozen('schema.graphql'), read('schema.graphql')].map((it) =>
      buildSchema(it),
    );
    expect(findBreakingChanges(was, is)).toEqual([]);
  });

  it('meets no break in the REST API', () => {
    expect(
      restBreaks(JSON.parse(frozen('openapi.json')), JSON.parse(read('openapi.json'))),
    ).toEqual([]);
  });
});

describe.each(releases)('what %s stored', (release) => {
  const folder = join(ROOT, 'test/fixtures', release, 'installation');
  const stored = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  let site;
  let asker;
  let restoredVectors;
  const vectors = () => site.sql('SELECT xmin::text, vector FROM chunk_vectors ORDER BY vector');

  beforeAll(async () => {
    site = await Deployment.create({ env: stored.env });
    cpSync(join(folder, 'vault'), join(site.dataDir, 'vault'), { recursive: true });
    const restored = await site.cli(['restore', join(folder, 'database.dump')]);
    if (restored.code !== 0) throw new Error(restored.stderr);
    restoredVectors = await vectors();
    await site.spawn();
    asker = site.api.as(stored.askerKey);
  });

  afterAll(() => site?.stop());

  it('gives every finished task as it was, with its report byte for byte', async () => {
    expect(stored.finished.map(({ status }) => status)).toEqual([
      'completed',
      'no_answer',
      'cancelled',
    ]);
    for (const task of stored.finished)
      expect(accepted(await asker.get(task.resultUrl))).toMatchObject(task);
    for (const { result } of stored.finished.filter((task) => task.result)) {
      const { bytes } = await asker.get(result.reportUrl);
      expect(createHash('sha256').update(bytes).digest('hex')).toBe(result.artifact.sha256);
    }
  });

  it('gives the events of a task as they were', async () => {
    const { events, closed } = openEventSource(asker, stored.finished[0].eventsUrl);
    await closed;
    expect(events).toMatchObject(stored.events);
  });

  it('verifies its evidence bundle, and a new bundle of its task', async () => {
    const fresh = site.folder({
      'evidence.zip': (await site.api.get(`${stored.finished[0].resultUrl}/evidence`)).bytes,
      'jwks.json': (await site.api.get('/.well-known/jwks.json')).bytes,
    });
    const verify = (cwd) => site.cli(['verify', 'evidence.zip', '--keys', 'jwks.json'], { cwd });

    const outcomes = await Promise.all([join(folder, '..'), fresh].map(verify));

    expect(outcomes).toMatchObject([{ code: 0 }, { code: 0 }]);
  });

  it('reads all of its vault', async () => {
    const { verified, damage } = await vaultCommand(site, ['scrub']);
    expect(damage).toEqual([]);
    expect(verified).toBeGreaterThanOrEqual(stored.finished.filter((task) => task.result).length);
  });

  it('keeps every command, flag, MCP tool, webhook, setting, code and export', async () => {
    const promised = JSON.parse(read('test/fixtures', release, 'surface.json'));
    expect(surfaceBreaks(promised, await surfaceOf(site.api))).toEqual([]);
  });

  it('replays an old idempotency key, and finishes the task that was waiting', async () => {
    const replay = await asker.submit(QUESTION, { idempotencyKey: stored.idempotencyKey });
    expect(replay.taskId).toBe(stored.finished[0].taskId);
    expect((await asker.waitForTask(stored.waitingTaskId)).result.answer).toBe(ANSWER);
  });

  it('answers from the stored documents, under their access lists', async () => {
    expect((await asker.ask(QUESTION)).report.answer).toBe(ANSWER);
    expect((await asker.ask(stored.restrictedQuestion)).task.status).toBe('no_answer');
    expect((await site.api.ask(stored.restrictedQuestion)).task.status).toBe('completed');
  });

  it('is served by the API and the settings that the repository describes (npm run generate)', async () => {
    for (const [file, content] of Object.entries(await descriptionsOf(site)))
      expect({ file, current: read(file) === content }).toEqual({ file, current: true });
  });

  // The first release stored none of what follows.
  if (release === 'release-1') return;

  it('gives an original file byte for byte', async () => {
    const { bytes } = await site.api.get(stored.original.path);
    expect(bytes.toString('base64')).toBe(stored.original.base64);
  });

  it('keeps a source with its last sync, and unseals its push secret', async () => {
    const { view, pushSecret } = stored.source;
    const path = `/v1/sources/${view.sourceId}`;
    expect(accepted(await site.api.get(path))).toMatchObject(view);

    const headers = { 'x-gitlab-token': pushSecret, 'x-gitlab-event': 'Note Hook' };
    const reply = await site.api.as().post(`${path}/push`, {}, { headers });
    expect(accepted(reply)).toEqual({ queued: false });
  });

  it("answers a widget's visitor", async () => {
    const visitor = await visitorOf(site.api, stored.widget.widgetId);
    expect((await visitor.ask(QUESTION)).report.answer).toBe(ANSWER);
  });

  it("keeps an asker's feedback", async () => {
    const { resultUrl, view } = stored.feedback;
    expect(accepted(await asker.get(resultUrl)).feedback).toMatchObject(view);
  });

  it('searches by meaning with the stored vectors, and embeds nothing again', async () => {
    const { count, search, documentId } = stored.vectors;
    await waitForReadiness(site.api, 'ready');

    const { mode, degradations, passages } = accepted(await site.api.post('/v1/search', search));

    expect([mode, degradations, passages[0].documentId]).toEqual(['hybrid', [], documentId]);
    expect(restoredVectors).toHaveLength(count);
    expect(await vectors()).toEqual(restoredVectors);
  });
});
