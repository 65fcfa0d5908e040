import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, findBreakingChanges } from 'graphql';
import { restBreaks } from '../support/api-breaks.js';
import { descriptionsOf } from '../support/descriptions.js';
import { accepted, Deployment, ROOT } from '../support/index.js';
import { openEventSource } from '../support/streams.js';
import { surfaceBreaks, surfaceOf } from '../support/surface.js';
import { ANSWER, QUESTION } from '../support/task-history.js';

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

  beforeAll(async () => {
    site = await Deployment.create({ env: stored.env });
    cpSync(join(folder, 'vault'), join(site.dataDir, 'vault'), { recursive: true });
    const restored = await site.cli(['restore', join(folder, 'database.dump')]);
    if (restored.code !== 0) throw new Error(restored.stderr);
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
});
