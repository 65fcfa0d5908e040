// npm run freeze -- NAME: keeps what this release stores and promises in test/fixtures/NAME, where
// test/e2e/promises.e2e-spec.ts holds every later one to it.
import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, Deployment, eventually, ROOT } from '../test/support/index.js';
import { openEventSource } from '../test/support/streams.js';
import { surfaceOf } from '../test/support/surface.js';
import { MANUAL, QUESTION } from '../test/support/task-history.js';

const release = join(ROOT, 'test/fixtures', process.argv[2] ?? '');
const folder = join(release, 'installation');
if (!/release-\d+$/.test(release) || existsSync(folder)) {
  console.error('Usage: npm run freeze -- release-N, for a release that is not frozen yet');
  process.exit(1);
}

const secret = () => randomBytes(32).toString('base64');
const env = { FOOTNOTE_VAULT_KEY: secret(), FOOTNOTE_SIGNING_KEY: secret() };
const site = await Deployment.start({ env });
try {
  const expected = { env, ...(await useService()) };
  const surface = await surfaceOf(site.api);
  await site.process.kill();
  mkdirSync(folder, { recursive: true });
  const { code, stderr } = await site.cli(['backup', join(folder, 'database.dump')]);
  if (code !== 0) throw new Error(stderr);
  cpSync(join(site.dataDir, 'vault'), join(folder, 'vault'), { recursive: true });
  writeJson(join(folder, 'expected.json'), expected);
  writeJson(join(release, 'surface.json'), surface);
  for (const file of ['openapi.json', 'schema.graphql'])
    cpSync(join(ROOT, file), join(release, file));
} finally {
  await site.stop();
}

function writeJson(file: string, value: unknown): void {
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

async function useService() {
  await site.api.putDocument('courier.md', MANUAL);
  await site.api.putDocument('pay.md', '# Pay\n\nA night shift earns a bonus of 40 euros.', {
    acl: 'payroll',
  });
  const asker = await site.keyFor({ subject: 'asker' });
  const idempotencyKey = 'first-question';
  const answered = await asker.ask(QUESTION, { idempotencyKey });
  const { events, closed } = openEventSource(asker, answered.task.eventsUrl);
  await closed;
  const unanswered = await asker.ask('Who painted the ceiling of the chapel?');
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
    waitingTaskId: (await asker.submit(QUESTION)).taskId,
  };
}
