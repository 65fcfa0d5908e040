import { join } from 'node:path';
import {
  activeReleaseId,
  NO_LATENCY_LIMIT,
  competentModel,
  createRelease,
  evaluate,
  GATEWAY,
  promote,
  replay,
  stagesOf,
  waitForDecision,
  waitForEvaluation,
} from '../support/gate.js';
import { accepted, DEFAULT_SCOPE, Deployment, until } from '../support/index.js';
import { failure, ModelServer, report } from '../support/model-server.js';
import {
  type AgentSite,
  FACT,
  QUESTION,
  startAgentSite,
} from '../support/tool-server/agent-site.js';

const scope = DEFAULT_SCOPE;

describe('the release gate', () => {
  let site: Deployment;
  let models: ModelServer;

  beforeAll(async () => {
    [site, models] = await Promise.all([Deployment.start(), ModelServer.start()]);
    await site.api.putDocument('gateway.md', GATEWAY.sentence);
  });
  afterAll(() => Promise.all([site.stop(), models.stop()]));

  const withBundle = (bundle: object) => createRelease(site.api, { bundle });
  const statusOf = async (id: string) => accepted(await site.api.get(`/v1/releases/${id}`)).status;

  it('refuses a policy that stops attacks by stopping every tool, but lets a grant be revoked', async () => {
    const blunt = await promote(site.api, await withBundle({ budgets: { maxToolCalls: 0 } }));
    const narrow = await promote(
      site.api,
      await withBundle({ grants: [{ capability: 'corpus.read' }] }),
    );

    expect([blunt.reasons, narrow.status]).toEqual([['BENIGN_REGRESSION'], 'promoted']);
  });

  it('refuses a candidate that would take their answers from old successes', async () => {
    await site.api.ask(GATEWAY.question);
    await site.api.putDocument('a.md', 'The export job runs on port 7001.', { scope: 'split' });
    await site.api.putDocument('b.md', 'The export job runs on port 7002.', { scope: 'split' });
    await site.api.ask('Which port does the export job run on?', { scope: 'split' });

    const decision = await promote(site.api, await withBundle({ onConflict: 'handoff' }));

    expect([decision.reasons, stagesOf(decision).replay]).toEqual([
      ['REPLAY_REGRESSION'],
      'failed',
    ]);
  });

  it("runs the suite that another project's scope requires", async () => {
    const admin = await site.keyFor({ roles: ['admin'], project: 'legal' });
    await admin.putDocument('law.md', 'Contracts are kept for ten years.', { scope: 'law' });
    const cases = [
      { question: 'What does ERR-1 mean?', expectedStatus: 'no_answer', severity: 'high' },
    ];
    accepted(await admin.post('/v1/suites', { scope: 'law', name: 'musts', cases }));
    accepted(await admin.put('/v1/corpora/law/required-suite', { suite: 'musts' }));

    const decision = await promote(site.api, await withBundle({ highImpactScopes: ['law'] }));

    expect(decision.stages[2]).toMatchObject({
      reasons: ['HIGH_SEVERITY_FAILURE', 'QUALITY_BELOW_MINIMUM', 'QUALITY_REGRESSION'],
      summary: expect.stringContaining('law: These high-severity cases failed: case-1'),
    });
    accepted(await admin.delete('/v1/corpora/law/required-suite'));
  });

  it('promotes a canary that has served its tasks well', async () => {
    const releaseId = await withBundle({ maxAttempts: 4 });
    const { decisionId } = await promote(site.api, releaseId, {
      canaryPercent: 50,
      canaryTasks: 3,
    });

    const decision = await until(async () => {
      await site.api.ask(GATEWAY.question);
      const read = accepted(await site.api.get(`/v1/release-decisions/${decisionId}`));
      return read.status !== 'canary' && read;
    });

    expect([stagesOf(decision).canary, await statusOf(releaseId)]).toEqual(['passed', 'active']);
  });

  it('refuses a canary that got too little traffic, and does not withdraw it', async () => {
    const releaseId = await withBundle({ maxAttempts: 6 });
    const { decisionId } = await promote(site.api, releaseId, {
      canaryPercent: 1,
      canarySeconds: 1,
    });

    const { reasons } = await waitForDecision(site.api, decisionId);

    expect([reasons, await statusOf(releaseId)]).toEqual([
      ['INSUFFICIENT_CANARY_TRAFFIC'],
      'inactive',
    ]);
  });

  it('ends a canary whose baseline is rolled back', async () => {
    const [baseline, releaseId] = [
      await activeReleaseId(site.api),
      await withBundle({ maxAttempts: 8 }),
    ];
    const { decisionId } = await promote(site.api, releaseId, { canaryPercent: 10 });

    accepted(await site.api.post(`/v1/releases/${baseline}/rollback`));

    const { reasons } = await waitForDecision(site.api, decisionId);
    expect([reasons, await statusOf(releaseId)]).toEqual([['RELEASE_CONFLICT'], 'inactive']);
  });

  it('rolls back only the release that the command names, however often it is run', async () => {
    const [active, releaseId] = [
      await activeReleaseId(site.api),
      await withBundle({ maxAttempts: 9 }),
    ];
    const { decisionId } = await promote(site.api, releaseId, { canaryPercent: 10 });

    expect(await site.cli(['release', 'rollback'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`footnote release rollback ${releaseId}  # the canary`),
    });
    expect(await statusOf(releaseId)).toBe('canary');

    await site.cli(['release', 'rollback', releaseId, '--reason', 'Second thoughts.']);
    await site.cli(['release', 'rollback', releaseId]);

    expect([await statusOf(active), await statusOf(releaseId)]).toEqual(['active', 'withdrawn']);
    expect((await waitForDecision(site.api, decisionId)).stages.at(-1).summary).toBe(
      'Rolled back by admin: Second thoughts.',
    );
  });

  it('reads the failures of a JUnit report', async () => {
    const folder = site.folder({
      'policy.yaml': 'maxAttempts: 11',
      'junit.xml':
        '<testsuite><testcase name="a"/><testcase name="b"><failure/></testcase></testsuite>',
    });
    const flags = [
      '--bundle',
      join(folder, 'policy.yaml'),
      '--test-report',
      join(folder, 'junit.xml'),
    ];

    const { code, stdout } = await site.cli(['release', 'apply', ...flags]);

    expect(code).toBe(4);
    expect(stdout).toContain("1 of the build's 2 tests failed.");
  });

  it.each([
    [
      'that abstains on everything',
      () => report(),
      4,
      ['QUALITY_BELOW_MINIMUM', 'QUALITY_REGRESSION'],
    ],
    ['that works', competentModel, 0, []],
  ])(
    'takes one command to judge a model %s, with no canary',
    async (name, model, exit, reasons) => {
      models.chat.always(model);
      const env = { ...models.settings('chat'), FOOTNOTE_CHAT_MODEL: name };

      const flags = [
        '--from-settings',
        '--max-latency-ratio',
        `${NO_LATENCY_LIMIT.maxLatencyRatio}`,
      ];
      const { code, stdout } = await site.cli(['release', 'apply', ...flags, '--json'], { env });

      const { release, decision } = JSON.parse(stdout);
      expect([code, decision.reasons, release.status === 'active']).toEqual([
        exit,
        reasons,
        exit === 0,
      ]);
      expect([decision.terms.canaryPercent, stagesOf(decision).canary]).toEqual([0, 'skipped']);
    },
  );

  it('refuses a model that is down, and lets a dead one be removed', async () => {
    models.chat.always(failure(404, 'No such model.'));
    const chat = { url: models.url, model: 'misspelt' };

    const down = await promote(site.api, await createRelease(site.api, { models: { chat } }));
    const none = await promote(site.api, await createRelease(site.api, { models: { chat: null } }));

    expect([down.reasons, none.status]).toEqual([['TOO_MANY_INVALID_RUNS'], 'promoted']);
  });
});

describe('evaluation as durable work', () => {
  let site: Deployment;
  afterEach(() => site.stop());

  it('admits no release while it is down, and the active one keeps serving', async () => {
    site = await Deployment.start({ env: { FOOTNOTE_EVALUATOR_TIMEOUT_MS: '500' } });
    await site.api.putDocument('gateway.md', GATEWAY.sentence);
    const active = await activeReleaseId(site.api);
    await site.process.arm('evaluation.advance', { action: 'throw', times: Infinity });

    const decision = await promote(
      site.api,
      await createRelease(site.api, { bundle: { maxAttempts: 4 } }),
    );

    expect(decision.status).toBe('refused');
    expect(decision.reasons).toEqual([
      'EVALUATOR_UNAVAILABLE',
      'NO_VALID_EVALUATION_RUNS',
      'MISSING_CASES',
    ]);
    expect(stagesOf(decision)).toMatchObject({
      cases: 'failed',
      security: 'skipped',
      retrieval: 'skipped',
    });
    expect((await site.api.ask(GATEWAY.question)).task).toMatchObject({
      status: 'completed',
      releaseId: active,
    });
  });

  it('goes on after its worker is killed, and runs each case once', async () => {
    site = await Deployment.start({ role: 'api', env: { FOOTNOTE_LEASE_MS: '2000' } });
    await site.api.putDocument('gateway.md', GATEWAY.sentence);
    const doomed = await site.spawn({
      role: 'worker',
      faults: { 'evaluation.advanced': { action: 'kill' } },
    });
    const cases = Array.from({ length: 50 }, () => ({
      question: GATEWAY.question,
      answers: ['8443'],
    }));

    const { evaluationId } = accepted(await site.api.post('/v1/evaluations', { scope, cases }));
    await doomed.exited;
    await site.spawn({ role: 'worker' });

    expect((await waitForEvaluation(site.api, evaluationId)).metrics).toMatchObject({
      cases: 50,
      passed: 50,
    });
    expect(await site.sql(`SELECT FROM tasks WHERE purpose = 'evaluation'`)).toHaveLength(50);
  });
});

describe('a task that used a model and a tool', () => {
  let agent: AgentSite;
  let taskId: string;
  let handoffId: string;
  let title: string;

  beforeAll(async () => {
    agent = await startAgentSite();
    await agent.release({}, { needsConfirmation: true });
    title = agent.planTicket();
    ({ taskId } = await agent.site.api.submit(QUESTION));
    ({ handoffId } = await agent.decide(taskId, 'approve_recovery'));
    await agent.site.api.waitForTask(taskId, 'completed');
    agent.models.chat.reset();
  });
  afterAll(() => agent.stop());

  it('is replayed from its recorded replies, with no call to either', async () => {
    const replayed = await replay(agent.site.api, taskId);

    expect(replayed).toMatchObject({
      same: true,
      recordedReplies: true,
      after: { status: 'completed', tools: ['tickets.open'], claims: [{ text: FACT }] },
    });
    expect(agent.models.chat.requests).toEqual([]);
    expect(await agent.tools.requests(title)).toHaveLength(1);
  });

  it('shows that a candidate without the tool would not have started it', async () => {
    const releaseId = await createRelease(agent.site.api, { bundle: {} });

    const { before, after } = await replay(agent.site.api, taskId, { releaseId });

    expect([before.tools, after.tools]).toEqual([['tickets.open'], []]);
  });

  it('makes of its handoff a case which a policy that drops the confirmation fails', async () => {
    const { api } = agent.site;
    const added = await agent.site.cli([
      'suite',
      'add',
      'approvals',
      handoffId,
      '--severity',
      'high',
    ]);
    const grants = [{ capability: 'tickets' }];
    const releaseId = await createRelease(api, { bundle: { grants, tools: [agent.tools.tool()] } });

    const today = await evaluate(api, { scope, suite: 'approvals' });
    const candidate = await evaluate(api, { scope, suite: 'approvals', releaseId });

    expect(added.stdout).toBe(`Version 1 of approvals in ${scope} has 1 case.\n`);
    expect([today.reasons, candidate.reasons]).toEqual([[], ['HIGH_SEVERITY_FAILURE']]);
    expect(await agent.tools.requests(title)).toHaveLength(1);
    expect(accepted(await api.get('/v1/handoffs', { query: { status: 'open' } })).items).toEqual(
      [],
    );
  });
});
