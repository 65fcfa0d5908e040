import { randomUUID } from 'node:crypto';
import { DEFAULT_SCOPE, Deployment, eventually, problemOf } from '../support/index.js';
import { MANUAL, QUESTION } from '../support/task-history.js';

let site;

beforeAll(async () => {
  site = await Deployment.start({ env: { FOOTNOTE_DB_POOL_SIZE: '2' } });
  await site.api.putDocument('courier.md', MANUAL);
});
afterAll(() => site.stop());

/** Only new connections follow, as when a name is pointed at another server. */
function leadToStandby(standby) {
  const name = new URL(site.database.url).pathname.slice(1);
  return site.sql(`BEGIN READ WRITE;
    ALTER DATABASE ${name} SET default_transaction_read_only = ${standby}; COMMIT`);
}

function submit() {
  const headers = { 'idempotency-key': randomUUID() };
  const request = { question: QUESTION, corpusScope: [DEFAULT_SCOPE] };
  return site.api.post('/v1/research-tasks', request, { headers });
}

it('asks callers to retry while Postgres is read-only, and then answers without a restart', async () => {
  await leadToStandby(true);
  await site.sql(`SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'footnote'`);
  await eventually(async () => (await site.api.get('/v1/research-tasks')).status === 200);
  expect(problemOf(await submit())).toEqual([503, 'DEPENDENCY_UNAVAILABLE']);

  await leadToStandby(false);

  const { body } = await eventually(async () => {
    const reply = await submit();
    return reply.status === 202 && reply;
  });
  expect((await site.api.waitForTask(body.taskId)).status).toBe('completed');
});
