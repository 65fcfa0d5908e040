import { accepted, Deployment, eventually, installRelease } from '../support/index.js';

const UNANSWERED = 'Who signs off old invoices?';
const KEPT = 'Old backups are kept for 35 days.';

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start();
  await site.api.putDocument('backups.md', KEPT, { scope: 'legal' });
  await site.api.putDocument('a.md', 'The ingest gateway listens on port 8443.');
  await site.api.putDocument('b.md', 'The ingest gateway listens on port 9443.');
  const bundle = {
    highImpactScopes: ['legal'],
    onConflict: 'handoff',
    handoff: { owner: 'counsel', dueAfterMs: 100 },
  };
  await installRelease(site, { bundle });
});
afterAll(() => site.stop());

async function waitingTask(question = UNANSWERED, options: object = { scope: 'legal' }) {
  const { task } = await site.api.ask(question, options);
  const { items } = accepted(
    await site.api.get('/v1/handoffs', { query: { taskId: task.taskId } }),
  );
  const [handoff] = items;
  const path = `/v1/handoffs/${handoff.handoffId}`;
  const decide = (decision, rest = {}) =>
    site.api.post(`${path}/decision`, { decision, expectedVersion: handoff.stateVersion, ...rest });
  return { task, handoff, path, decide, ended: () => site.api.waitForTask(task.taskId) };
}

describe('a handoff', () => {
  it('opens when a high-impact scope has no answer, and approval publishes that', async () => {
    const { task, handoff, decide, ended } = await waitingTask();
    expect(handoff).toMatchObject({
      reasonCode: 'NO_EVIDENCE',
      runId: task.runId,
      stateVersion: task.version,
      owner: 'counsel',
      scopes: ['legal'],
      pendingAction: null,
    });

    await decide('approve_recovery');

    expect((await ended()).status).toBe('no_answer');
  });

  it('opens when sources disagree, and approval shows both', async () => {
    const { handoff, decide, ended } = await waitingTask(
      'Which port does the ingest gateway listen on?',
      {},
    );
    expect(handoff.reasonCode).toBe('CONFLICTING_EVIDENCE');

    await decide('approve_recovery');

    const { answer } = (await ended()).result;
    expect(answer.match(/\d{4}/g).sort()).toEqual(['8443', '9443']);
  });

  it("searches in the reviewer's words when more evidence is asked for", async () => {
    const { decide, ended } = await waitingTask();

    await decide('request_more_evidence', { comment: 'How many days are old backups kept?' });

    expect((await ended()).result.answer).toBe(KEPT);
  });

  it('needs the version: missing is 428, stale is 412', async () => {
    const { handoff, path, decide, ended } = await waitingTask();
    const reject = (headers) =>
      site.api.post(`${path}/decision`, { decision: 'reject' }, { headers });
    const etag = (await site.api.get(path)).headers.get('etag');

    expect((await reject({})).body).toMatchObject({ status: 428, code: 'VERSION_REQUIRED' });
    expect((await reject({ 'if-match': '*' })).status).toBe(428);
    expect((await reject({ 'if-match': '"task-version-0"' })).body).toMatchObject({
      status: 412,
      code: 'TASK_VERSION_CONFLICT',
    });
    expect((await reject({ 'if-match': etag })).body).toMatchObject({
      status: 'decided',
      allowedDecisions: [],
    });
    expect((await decide('approve_recovery')).status).toBe(412);

    expect(await ended()).toMatchObject({
      status: 'failed',
      error: { code: 'REJECTED_BY_REVIEWER' },
    });
    const audit = await site.api.get('/v1/audit-entries', {
      query: { resource: handoff.handoffId, action: 'handoff.decided' },
    });
    expect(audit.body.items).toMatchObject([{ details: { decision: 'reject' } }]);
  });

  it.each([
    [{ shareComment: true }, 'Ask the legal team.'],
    [{}, null],
  ])('rejected with %j gives the asker the comment %j', async (terms, comment) => {
    const { task, decide } = await waitingTask();

    accepted(await decide('reject', { comment: 'Ask the legal team.', ...terms }));

    const rejection = await site.api.get(`/v1/research-tasks/${task.taskId}/rejection`);
    expect(rejection.body).toEqual({ comment });
  });

  it('takes one of several decisions made at once', async () => {
    const { decide } = await waitingTask();
    const replies = await Promise.all(
      ['reject', 'cancel', 'approve_recovery'].map((one) => decide(one)),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 412, 412]);
  });

  it("is for its own project's reviewers", async () => {
    const { path } = await waitingTask();
    const statusFor = async (key) => (await (await site.keyFor(key)).get(path)).status;

    expect(await statusFor({ roles: ['reviewer'] })).toBe(200);
    expect(await statusFor({ roles: ['asker'] })).toBe(403);
    expect(await statusFor({ roles: ['admin'], project: 'other' })).toBe(404);
  });

  it('closes when the asker cancels', async () => {
    const { task, path } = await waitingTask();
    await site.api.post(`/v1/research-tasks/${task.taskId}/cancellation`);
    expect((await site.api.get(path)).body).toMatchObject({ status: 'closed', decision: null });
  });

  it('is escalated when overdue, and still waits', async () => {
    const { path, ended } = await waitingTask();

    await eventually(async () => {
      accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['overdue-handoffs'] }));
      expect((await site.api.get(path)).body).toMatchObject({
        status: 'open',
        escalatedAt: expect.any(String),
      });
    });

    expect((await ended()).status).toBe('needs_human');
  });

  it('is decided over GraphQL', async () => {
    const { handoffId, stateVersion } = (await waitingTask()).handoff;
    const decide = (input) =>
      site.api.graphql(
        `mutation ($handoffId: ID!, $input: DecideHandoffInput!) {
          decideHandoff(handoffId: $handoffId, input: $input) { status decision }
        }`,
        { handoffId, input },
      );

    expect((await decide({ decision: 'cancel' })).errors[0].extensions.code).toBe(
      'VERSION_REQUIRED',
    );
    expect((await decide({ decision: 'cancel', expectedVersion: stateVersion })).data).toEqual({
      decideHandoff: { status: 'decided', decision: 'cancel' },
    });
  });

  it('is decided with the command that the CLI prints', async () => {
    const { handoff, ended } = await waitingTask();
    const { stdout } = await site.cli(['handoff', 'show', handoff.handoffId]);
    const command = stdout.trim().split('\n').at(-1).replace(/<.*>/, 'cancel');

    expect((await site.cli(command.split(' ').slice(1))).code).toBe(0);

    expect((await ended()).status).toBe('cancelled');
  });
});
