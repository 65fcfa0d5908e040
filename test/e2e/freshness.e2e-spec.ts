import { accepted, Deployment, eventually } from '../support/index.js';

let site: Deployment;
beforeAll(async () => {
  site = await Deployment.start();
});
afterAll(() => site.stop());

const LEASES = '# Leases\n\nA worker lease lasts 15 seconds before it expires.\n';
const BACKUPS = '# Backups\n\nNightly backups are stored in the cold archive bucket.\n';
const QUOTAS = '# Quotas\n\nEach tenant may upload 200 files a day.\n';
const HOW_LONG = 'How long does a worker lease last?';

const taskPath = (taskId: string) => `/v1/research-tasks/${taskId}`;
const freshnessOf = async (taskId: string, api = site.api) =>
  accepted(await api.get(`${taskPath(taskId)}/freshness`));
const statesOf = async (taskId: string) =>
  (await freshnessOf(taskId)).citations.map(({ state }) => state);
const retire = async (scope: string, id: string) =>
  accepted(await site.api.delete(`/v1/corpora/${scope}/documents/${id}`));
const listed = async (scope: string, api = site.api) =>
  accepted(await api.get('/v1/stale-reports', { query: { scope } })).items.map(
    ({ taskId }) => taskId,
  );
const marks = (taskId: string) =>
  site.sql('SELECT FROM stale_reports WHERE task_id = $1', [taskId]);

async function answered(question: string, scope: string, api = site.api): Promise<string> {
  const { task } = await api.ask(question, { scope });
  expect(task.status).toBe('completed');
  return task.taskId;
}

describe('after a number is edited, a paragraph inserted and a page removed', () => {
  const scope = 'three-edits';
  let edited: string, shifted: string, removed: string, original: string;

  beforeAll(async () => {
    for (const [id, text] of Object.entries({
      'leases.md': LEASES,
      'backups.md': BACKUPS,
      'quotas.md': QUOTAS,
    })) {
      await site.api.putDocument(id, text, { scope });
    }
    edited = await answered(HOW_LONG, scope);
    shifted = await answered('Where are nightly backups stored?', scope);
    removed = await answered('How many files may a tenant upload a day?', scope);
    original = (await site.api.get(`${taskPath(edited)}/report`)).text;
    await site.api.putDocument('leases.md', LEASES.replace('15', '45'), { scope });
    await site.api.putDocument('backups.md', BACKUPS.replace('\n\n', '\n\nRead this first.\n\n'), {
      scope,
    });
    await retire(scope, 'quotas.md');
  });

  it('exactly the first and third answers are stale', async () => {
    expect(
      await Promise.all([edited, shifted, removed].map((id) => freshnessOf(id))),
    ).toMatchObject([
      {
        stale: true,
        citations: [
          {
            claimId: 'c1',
            state: 'changed',
            before: { quote: 'A worker lease lasts 15 seconds before it expires.' },
            after: { quote: 'A worker lease lasts 45 seconds before it expires.' },
          },
        ],
      },
      {
        stale: false,
        citations: [{ state: 'moved', before: { startLine: 3 }, after: { startLine: 5 } }],
      },
      { stale: true, citations: [{ state: 'removed', after: null }] },
    ]);
    await eventually(async () => expect(await listed(scope)).toEqual([removed, edited]));
  });

  it('GraphQL says the same', async () => {
    const { data } = await site.api.graphql(`{
      researchTasks(scope: "${scope}") { items { freshness { stale citations { state } } } }
      staleReports(scope: "${scope}") { items { taskId } }
    }`);
    expect(data.researchTasks.items.map(({ freshness }) => freshness.citations[0].state)).toEqual([
      'removed',
      'moved',
      'changed',
    ]);
    expect(data.staleReports.items).toEqual([{ taskId: removed }, { taskId: edited }]);
  });

  it('footnote stale shows the old and the new passage', async () => {
    const { code, stdout } = await site.cli(['stale', '--scope', scope]);
    expect(code).toBe(0);
    expect(stdout).toContain(
      'leases.md:3 changed\n    - A worker lease lasts 15 seconds before it expires.\n    + A worker lease lasts 45 seconds',
    );
  });

  it('asking again links the two tasks, once, and leaves the first report as it was', async () => {
    const renewal = accepted(await site.api.post(`${taskPath(edited)}/renewal`));
    expect(await site.api.waitForTask(renewal.taskId)).toMatchObject({
      supersedes: edited,
      result: { answer: expect.stringContaining('45 seconds') },
    });
    expect(accepted(await site.api.post(`${taskPath(edited)}/renewal`)).taskId).toBe(
      renewal.taskId,
    );
    expect((await site.api.get(`${taskPath(edited)}/report`)).text).toBe(original);
    expect(await listed(scope)).toEqual([removed]);

    const { stdout } = await site.cli(['stale', '--scope', scope, '--ask-again', '--json']);
    expect(JSON.parse(stdout)).toMatchObject([
      { taskId: removed, renewal: { status: 'no_answer' }, report: { answer: null } },
    ]);
    expect(await listed(scope)).toEqual([]);
  });
});

it("an admin's renewal leaves the asker's list alone, and each sees the renewal that it may read", async () => {
  const scope = 'renewed-by-admin';
  const asker = await site.keyFor();
  await site.api.putDocument('leases.md', LEASES, { scope });
  const taskId = await answered(HOW_LONG, scope, asker);
  await site.api.putDocument('leases.md', LEASES.replace('15', '45'), { scope });
  await eventually(async () => expect(await listed(scope, asker)).toEqual([taskId]));
  const renew = async (api) =>
    (await api.waitForTask(accepted(await api.post(`${taskPath(taskId)}/renewal`)).taskId)).taskId;
  const seenBy = async (api) => [
    await listed(scope, api),
    accepted(await api.get(taskPath(taskId))).supersededBy,
  ];

  const byAdmin = await renew(site.api);
  expect(await seenBy(site.api)).toEqual([[], byAdmin]);
  expect(await seenBy(asker)).toEqual([[taskId], null]);

  const byAsker = await renew(asker);
  expect(await seenBy(asker)).toEqual([[], byAsker]);
  expect(await seenBy(site.api)).toEqual([[], byAsker]);
});

it('a sentence that is struck out makes its report stale, and is no longer an answer', async () => {
  const scope = 'struck';
  await site.api.putDocument('leases.md', LEASES, { scope });
  const taskId = await answered(HOW_LONG, scope);
  await site.api.putDocument('leases.md', LEASES.replace(/A worker.*/, '~~$&~~'), { scope });
  expect(await statesOf(taskId)).toEqual(['removed']);
  const { task } = await site.api.ask(HOW_LONG, { scope });
  expect((await site.api.get(`${taskPath(task.taskId)}/report`)).text).not.toContain('15 seconds');
});

it('a report is fresh again when the text changes back', async () => {
  const scope = 'changed-back';
  await site.api.putDocument('leases.md', LEASES, { scope });
  const taskId = await answered(HOW_LONG, scope);
  await site.api.putDocument('leases.md', LEASES.replace('15', '45'), { scope });
  await eventually(async () => expect(await marks(taskId)).toHaveLength(1));
  await site.api.putDocument('leases.md', LEASES, { scope });
  expect(await statesOf(taskId)).toEqual(['current']);
  await eventually(async () => expect(await marks(taskId)).toHaveLength(0));
});

it('a report that commits after the newer version came out is listed', async () => {
  const scope = 'late';
  await site.api.putDocument('leases.md', LEASES, { scope });
  const earlier = await answered(HOW_LONG, scope);
  const fault = await site.process.arm('run.planner', { action: 'pause', times: 1 });
  const { taskId } = await site.api.submit(HOW_LONG, { scope });
  await fault.reached;
  await site.api.putDocument('leases.md', LEASES.replace('15', '45'), { scope });
  await eventually(async () => expect(await listed(scope)).toEqual([earlier]));
  await fault.release();
  await eventually(async () => expect(await listed(scope)).toEqual([taskId, earlier]));
});

it('follows a renamed page, and notices when it is edited there', async () => {
  const scope = 'renamed';
  await site.api.putDocument('leases.md', LEASES, { scope });
  const taskId = await answered(HOW_LONG, scope);
  await site.api.putDocument('workers.md', LEASES, { scope });
  await retire(scope, 'leases.md');
  expect(await freshnessOf(taskId)).toMatchObject({
    stale: false,
    citations: [{ state: 'moved', after: { documentId: 'workers.md' } }],
  });
  await eventually(async () =>
    expect(await site.sql('SELECT FROM moved_quotes WHERE task_id = $1', [taskId])).toHaveLength(1),
  );
  await site.api.putDocument('workers.md', LEASES.replace('15', '45'), { scope });
  await eventually(async () => expect(await listed(scope)).toEqual([taskId]));
});

it('shows nobody text or tasks that they may not read', async () => {
  const scope = 'guarded';
  const [asker, other] = await Promise.all([
    site.keyFor({ roles: ['asker'] }),
    site.keyFor({ roles: ['asker'] }),
  ]);
  await site.api.putDocument('leases.md', LEASES, { scope });
  await site.api.putDocument('quotas.md', QUOTAS, { scope });
  const closed = await answered(HOW_LONG, scope, asker);
  const erased = await answered('How many files may a tenant upload a day?', scope, asker);

  await site.api.putDocument('secret.md', QUOTAS, { scope, acl: 'staff' });
  await retire(scope, 'quotas.md');
  expect((await freshnessOf(erased, asker)).citations).toMatchObject([
    { state: 'removed', after: null },
  ]);
  await eventually(async () => expect(await listed(scope, asker)).toEqual([erased]));
  expect(await listed(scope, other)).toEqual([]);
  expect((await other.get(`${taskPath(erased)}/freshness`)).status).toBe(404);
  expect((await other.post(`${taskPath(erased)}/renewal`)).status).toBe(404);

  await site.api.putDocument('leases.md', LEASES.replace('15', '45'), { scope, acl: 'staff' });
  accepted(await site.api.post(`/v1/corpora/${scope}/documents/quotas.md/erasure`));
  await eventually(async () => expect(await listed(scope)).toEqual([closed]));
  expect(await listed(scope, asker)).toEqual([]);
  for (const taskId of [closed, erased]) {
    expect((await asker.get(`${taskPath(taskId)}/freshness`)).body.code).toBe('EVIDENCE_WITHDRAWN');
  }
});

it('does not follow text into a document whose access list is about to narrow', async () => {
  const scope = 'narrowing';
  await site.api.putDocument('quotas.md', QUOTAS, { scope, acl: 'sales' });
  const taskId = await answered('How many files may a tenant upload a day?', scope);
  await site.api.putDocument('moved.md', QUOTAS, { scope, acl: 'sales,staff' });
  await retire(scope, 'quotas.md');
  expect(await statesOf(taskId)).toEqual(['moved']);

  await site.sql(
    `UPDATE access_lists SET pending_groups = '{staff}', pending_version = 'held'
                  WHERE scope = $1 AND document_id = 'moved.md'`,
    [scope],
  );

  expect(await statesOf(taskId)).toEqual(['removed']);
});
