// npm run freeze -- NAME: keeps what this release stores and promises in test/fixtures/NAME, where
// test/e2e/promises.e2e-spec.ts holds every later one to it.
import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Footnote } from '../src/client/index.js';
import { waitForReadiness, WITH_SMALLEST_MODEL } from '../test/support/built-in-models.js';
import { GitServer } from '../test/support/git-server.js';
import { accepted, type Api, Deployment, eventually, ROOT } from '../test/support/index.js';
import { settleInsights } from '../test/support/insights.js';
import { linesAt, pdf } from '../test/support/pdf.js';
import { openEventSource } from '../test/support/streams.js';
import { surfaceOf } from '../test/support/surface.js';
import { MANUAL, QUESTION } from '../test/support/task-history.js';
import { createWidget } from '../test/support/visitors.js';

const release = join(ROOT, 'test/fixtures', process.argv[2] ?? '');
const folder = join(release, 'installation');
if (!/release-\d+$/.test(release) || existsSync(folder)) {
  console.error('Usage: npm run freeze -- release-N, for a release that is not frozen yet');
  process.exit(1);
}

const secret = () => randomBytes(32).toString('base64');
const env = {
  FOOTNOTE_VAULT_KEY: secret(),
  FOOTNOTE_SIGNING_KEY: secret(),
  ...WITH_SMALLEST_MODEL,
};
const site = await Deployment.start({
  env: { ...env, FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32' },
});
try {
  const documents = await storeDocuments();
  const tasks = await storeTasks();
  const expected = { env, ...documents, ...tasks };
  const evidence = await site.api.get(`${tasks.finished[0].resultUrl}/evidence`);
  accepted(evidence);
  const keys = accepted(await site.api.get('/.well-known/jwks.json'));
  const surface = await surfaceOf(site.api);
  await site.process.kill();
  mkdirSync(folder, { recursive: true });
  const { code, stderr } = await site.cli(['backup', join(folder, 'database.dump')]);
  if (code !== 0) throw new Error(stderr);
  cpSync(join(site.dataDir, 'vault'), join(folder, 'vault'), { recursive: true });
  writeJson(join(folder, 'expected.json'), expected);
  writeJson(join(release, 'surface.json'), surface);
  writeFileSync(join(release, 'evidence.zip'), evidence.bytes);
  writeJson(join(release, 'jwks.json'), keys);
  for (const file of ['openapi.json', 'schema.graphql'])
    cpSync(join(ROOT, file), join(release, file));
} finally {
  await site.stop();
}

function writeJson(file: string, value: unknown): void {
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

async function storeDocuments() {
  await site.api.putDocument('courier.md', MANUAL);
  await site.api.putDocument('pay.md', '# Pay\n\nA night shift earns a bonus of 40 euros.', {
    acl: 'payroll',
  });
  const original = await storeOriginal();
  const source = await storeSource();
  await waitForReadiness(site.api, 'ready');
  return {
    original,
    source,
    widget: await createWidget(site.api),
    vectors: {
      count: (await site.sql('SELECT FROM chunk_vectors')).length,
      search: { query: 'retention period of bills', corpusScope: [source.view.scope] },
      documentId: 'records.md',
    },
  };
}

async function storeOriginal() {
  const file = pdf([linesAt(700, 'The depot opens at six in the morning.')]);
  const { documentVersion } = await site.api.putDocument('depot.pdf', file, { scope: 'depot' });
  return {
    path: `/v1/corpora/depot/documents/depot.pdf/versions/${documentVersion}/original`,
    base64: file.toString('base64'),
  };
}

/** Its schedule is manual, since its server will be gone. */
async function storeSource() {
  const git = await GitServer.start({
    'canteen.md': 'Lunch is served from noon.',
    'records.md': 'Invoices are deleted after seven years.',
  });
  try {
    const client = new Footnote({ url: site.url, key: site.adminKey });
    const { source, sync } = await client.addSource({
      scope: 'office',
      url: git.url,
      kind: 'git',
      schedule: 'manual',
      credentials: { token: secret() },
    });
    await client.waitForIngestion(sync.ingestionId);
    const view = accepted(await site.api.get(`/v1/sources/${source.sourceId}`));
    return { view, pushSecret: source.pushSecret };
  } finally {
    await git.stop();
  }
}

async function storeFeedback(asker: Api) {
  const { resultUrl } = (await asker.ask('How many delivery attempts does a parcel get?')).task;
  const rating = { rating: 'unhelpful', comment: 'It does not say who pays for the return.' };
  const view = accepted(await asker.put(`${resultUrl}/feedback`, rating));
  await settleInsights(site.api);
  return { resultUrl, view };
}

async function storeTasks() {
  const asker = await site.keyFor({ subject: 'asker' });
  const idempotencyKey = 'first-question';
  const answered = await asker.ask(QUESTION, { idempotencyKey });
  const { events, closed } = openEventSource(asker, answered.task.eventsUrl);
  await closed;
  const unanswered = await asker.ask('Who painted the ceiling of the chapel?');
  const feedback = await storeFeedback(asker);
  const staged = () => site.sql(`SELECT FROM vault_receipts WHERE status = 'staged'`);
  await eventually(async () => (await staged()).length === 0);

  await site.process.arm('run.before-claim', { action: 'pause', times: Infinity });
  const cancelled = accepted(
    await asker.post(`${(await asker.submit(QUESTION)).resultUrl}/cancellation`),
  );
  return {
    askerKey: asker.key,
    idempotencyKey,
    restrictedQuestion: 'What bonus does a night shift earn?',
    finished: [answered.task, unanswered.task, cancelled],
    events,
    feedback,
    waitingTaskId: (await asker.submit(QUESTION)).taskId,
  };
}
