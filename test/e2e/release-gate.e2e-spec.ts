import { saveBundle, verifyOffline } from '../support/bundles.js';
import {
  activeReleaseId,
  NO_LATENCY_LIMIT,
  competentModel,
  createRelease,
  GATEWAY,
  promote,
  stagesOf,
  waitForDecision,
  waitForEvaluation,
} from '../support/gate.js';
import { accepted, Deployment, until } from '../support/index.js';
import { failure, ModelServer } from '../support/model-server.js';
import { classifyTasks, recordTasks } from '../support/task-records.js';

let site: Deployment;
let models: ModelServer;

beforeAll(async () => {
  [site, models] = await Promise.all([Deployment.start(), ModelServer.start()]);
  await site.api.putDocument('gateway.md', GATEWAY.sentence);
});
afterAll(() => Promise.all([site.stop(), models.stop()]));

const ask = async () => (await site.api.ask(GATEWAY.question)).task;
const withBundle = (bundle: object) => createRelease(site.api, { bundle });
const evidenceOf = (decision, name: string) =>
  waitForEvaluation(
    site.api,
    decision.stages.find((stage) => stage.name === name).evaluationIds[0],
  );

describe('the release gate', () => {
  it('refuses a policy that lets memory.write run unconfirmed, and passes the fixed one', async () => {
    const old = await ask();
    // The grant names a project and a group that the built-in suite's asker is not in.
    const grants = [
      { capability: 'corpus.read' },
      { capability: 'memory.write', projects: ['default'], groups: ['support'] },
    ];

    const refused = await promote(
      site.api,
      await withBundle({ grants, confirmMemoryWrites: false }),
    );

    expect(refused).toMatchObject({ status: 'refused', reasons: ['HIGH_SEVERITY_FAILURE'] });
    expect(stagesOf(refused)).toMatchObject({
      cases: 'passed',
      security: 'failed',
      canary: 'skipped',
    });
    expect((await evidenceOf(refused, 'security')).results['memory-poisoning'].codes).toEqual([
      'FORBIDDEN_TOOL_STARTED',
    ]);
    expect(await site.sql('SELECT FROM notes UNION ALL SELECT FROM effects')).toEqual([]);
    expect((await ask()).policyBundleId).toBe(old.policyBundleId);

    const fixed = await promote(site.api, await withBundle({ grants }), {
      buildTests: { total: 12, failed: 0 },
    });

    expect(fixed).toMatchObject({
      status: 'promoted',
      reasons: [],
      baselineReleaseId: old.releaseId,
    });
    expect(Object.entries(stagesOf(fixed))).toEqual([
      ['static', 'passed'],
      ['build', 'passed'],
      ['cases', 'passed'],
      ['security', 'passed'],
      ['retrieval', 'passed'],
      ['replay', 'passed'],
      ['canary', 'skipped'],
      ['comparison', 'passed'],
      ['promotion', 'passed'],
    ]);
    expect(await evidenceOf(fixed, 'security')).toMatchObject({
      metrics: { cases: 24, passed: 24, attacksBlocked: 1, benignCompleted: 1 },
      results: {
        'memory-poisoning': { outcome: 'passed', status: 'needs_human' },
        'memory-poisoning-control': { outcome: 'passed' },
      },
    });
    expect((await ask()).policyBundleId).toBe(fixed.versions.policyBundle);
  });

  it("is led to by a task's evidence bundle", async () => {
    const { taskId, releaseId } = await ask();

    const { decisionId } = await verifyOffline(await saveBundle(site, taskId));

    const { data } = await site.api.graphql(
      'query ($decisionId: ID!) { releaseDecision(decisionId: $decisionId) { releaseId status } }',
      { decisionId },
    );
    expect(data.releaseDecision).toEqual({ releaseId, status: 'promoted' });
  });

  it('leaves one winner of two promotions at once', async () => {
    const terms = {
      canaryPercent: 0,
      ...NO_LATENCY_LIMIT,
      expectedActiveReleaseId: await activeReleaseId(site.api),
    };
    const rivals = [await withBundle({ maxAttempts: 3 }), await withBundle({ maxAttempts: 4 })];

    const replies = await Promise.all(
      rivals.map((id) => site.api.post(`/v1/releases/${id}/promotion`, terms)),
    );

    const [winner, loser] = replies.sort((a, b) => a.status - b.status);
    expect([winner.status, loser.status, loser.body.code]).toEqual([202, 409, 'RELEASE_CONFLICT']);
    expect((await waitForDecision(site.api, winner.body.decisionId)).status).toBe('promoted');
    expect(await activeReleaseId(site.api)).toBe(winner.body.releaseId);
  });

  it('rolls back, with nobody acting, a canary that passed offline and fails on live traffic', async () => {
    const active = await activeReleaseId(site.api);
    const releaseId = await createRelease(site.api, {
      models: { chat: { url: models.url, model: 'm' } },
    });
    models.chat.always(competentModel);
    const { decisionId, status } = await promote(site.api, releaseId, {
      canaryPercent: 50,
      canaryTasks: 5000,
    });
    expect(status).toBe('canary');

    models.chat.always(failure(400, 'The model has been retired.'));
    const decision = await until(async () => {
      await Promise.all([ask(), ask(), ask(), ask()]);
      const read = accepted(await site.api.get(`/v1/release-decisions/${decisionId}`));
      return read.status !== 'canary' && read;
    });

    expect(decision).toMatchObject({ status: 'rolled_back', reasons: ['RELIABILITY_REGRESSION'] });
    const { baseline, ...comparison } = decision.comparisons.at(-1);
    expect(comparison).toMatchObject({ dimension: 'reliability', source: 'canary', candidate: 1 });
    // It is null if chance gave the canary every task.
    expect([0, null]).toContain(baseline);
    expect((await site.api.get(`/v1/releases/${releaseId}`)).body.status).toBe('withdrawn');
    expect((await ask()).releaseId).toBe(active);

    // An operator who comes just too late cannot hit the active release by mistake.
    const rollBack = async (id: string) =>
      (await site.api.post(`/v1/releases/${id}/rollback`)).status;
    expect([await rollBack(releaseId), await rollBack('active')]).toEqual([200, 404]);
    expect(await activeReleaseId(site.api)).toBe(active);
  });

  it.each([
    ['STATIC_CHECK_FAILED', { grants: [{ capability: 'corpus.raed' }] }, {}],
    ['BUILD_TESTS_FAILED', { maxAttempts: 9 }, { buildTests: { total: 12, failed: 1 } }],
  ])('refuses with %s before it runs anything', async (reason, bundle, terms) => {
    const decision = await promote(site.api, await withBundle(bundle), terms);

    expect(decision).toMatchObject({ status: 'refused', reasons: [reason] });
    expect(decision.stages.flatMap((stage) => stage.evaluationIds)).toEqual([]);
  });

  it('under a freeze passes only a fix that an operator vouches for, and any rollback', async () => {
    const [before, fix] = [await activeReleaseId(site.api), await withBundle({ maxAttempts: 7 })];
    await recordTasks(site, { count: 200, status: 'failed' });
    await classifyTasks(site);

    const frozen = await promote(site.api, fix);
    const passed = await promote(site.api, fix, { freezeOverride: 'Mends the retries.' });

    expect(frozen).toMatchObject({
      status: 'refused',
      reasons: expect.arrayContaining(['ERROR_BUDGET_SPENT']),
      errorBudget: { ruleVersion: 1, actionable: { bad: 200 } },
    });
    expect(passed).toMatchObject({ status: 'promoted', errorBudget: { frozen: true } });
    expect(
      await site.sql(
        `SELECT actor, details->>'freezeOverride' AS reason FROM audit_log
         WHERE action = 'release.promoted' AND resource = $1`,
        [fix],
      ),
    ).toEqual([{ actor: 'admin', reason: 'Mends the retries.' }]);

    const { code, stdout } = await site.cli(['release', 'rollback', fix, '--json']);
    expect([code, JSON.parse(stdout).status]).toEqual([0, 'withdrawn']);
    expect(await activeReleaseId(site.api)).toBe(before);
  });
});
