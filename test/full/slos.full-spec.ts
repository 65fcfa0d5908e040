import { accepted, Deployment, eventually, installRelease, until } from '../support/index.js';
import { classifyTasks, recordTasks } from '../support/task-records.js';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const QUESTION = 'How many attempts does a task get?';

let site: Deployment;
// With no worker, tasks stay queued and scans run only when a test asks.
beforeAll(async () => {
  site = await Deployment.start({ role: 'api' });
  await site.api.putDocument('retries.md', '# Retries\n\nA task gets five attempts.\n');
});
afterAll(() => site.stop());
beforeEach(() =>
  site.sql(`
    TRUNCATE tasks, task_events, runs, slo_ledger, sli_counts, bad_tasks, slo_measurements, backlog_peaks CASCADE;
    DELETE FROM slo_rules WHERE version > 1;
    UPDATE slo_progress SET frozen = false`),
);

const read = async (path: string, query = {}) =>
  accepted(await site.api.get(`/v1/slo/${path}`, { query }));

const addRule = async (input: object) => accepted(await site.api.post('/v1/slo/rules', input));

async function budget() {
  await classifyTasks(site);
  return read('error-budget');
}

describe('the error budget', () => {
  it('is 100 for 10,000 tasks at 99%, has 20 left after 80 bad ones, and freezes releases after 25 more', async () => {
    await recordTasks(site, { count: 9920, status: 'completed' });
    await recordTasks(site, { count: 80, status: 'failed' });
    expect(await budget()).toMatchObject({
      frozen: false,
      actionable: {
        target: 0.99,
        eligible: 10_000,
        budget: 100,
        bad: 80,
        remaining: 20,
        burnRate: 0.8,
      },
    });

    await recordTasks(site, { count: 25, status: 'failed', code: 'DEPENDENCY_UNAVAILABLE' });
    expect(await budget()).toMatchObject({
      frozen: true,
      reasons: ['ERROR_BUDGET_SPENT'],
      ruleVersion: 1,
      actionable: { budget: 100, bad: 105, remaining: -5 },
    });

    const first = await read('bad-tasks', { limit: 100 });
    const rest = await read('bad-tasks', { limit: 100, cursor: first.nextCursor });
    const bad = [...first.items, ...rest.items];
    expect(new Set(bad.map(({ taskId }) => taskId)).size).toBe(105);
    expect(bad[0]).toMatchObject({
      ruleVersion: 1,
      reason: 'DEPENDENCY_UNAVAILABLE',
      eventVersion: 2,
    });
    const { events } = await read(`tasks/${bad[0].taskId}`);
    expect(events[2]).toEqual({
      version: 2,
      status: 'failed',
      code: 'DEPENDENCY_UNAVAILABLE',
      recordedAt: bad[0].decidedAt,
    });
    const [audited] = await site.sql(
      `SELECT details FROM audit_log WHERE action = 'slo.freeze_began'`,
    );
    expect(audited?.details).toMatchObject({ ruleVersion: 1, actionable: { remaining: -5 } });
  });

  it('counts a task once, however many passes run at once', async () => {
    await recordTasks(site, { count: 1500, status: 'completed' });
    await Promise.all([classifyTasks(site), classifyTasks(site), classifyTasks(site)]);
    expect((await budget()).actionable.good).toBe(1500);
    expect((await read('report')).tasks).toBe(1500);
  });

  it('counts a task that never ends as bad, and a later cancel does not undo that', async () => {
    const { taskId } = await site.api.submit(QUESTION);
    expect((await budget()).actionable.eligible).toBe(0);
    expect((await read(`tasks/${taskId}`)).actionable).toBeNull();

    await addRule({ actionableWithinSeconds: 1 });
    const late = await site.api.submit(QUESTION);
    await until(async () => (await budget()).actionable.bad);
    accepted(await site.api.post(`${late.resultUrl}/cancellation`));

    expect(await budget()).toMatchObject({
      actionable: { eligible: 1, bad: 1, excluded: 0 },
      autonomous: { eligible: 0, excluded: 1 },
    });
    expect((await read('bad-tasks')).items).toMatchObject([
      { taskId: late.taskId, reason: 'DEADLINE_MISSED', ruleVersion: 2, eventVersion: 0 },
    ]);
  });

  it('thaws once the bad tasks have left the window, and still shows the window that froze', async () => {
    await recordTasks(site, { count: 10, status: 'failed', endedAgoMs: 31 * DAY });
    expect(await budget()).toMatchObject({ frozen: false, actionable: { eligible: 0 } });
    const at = new Date(Date.now() - 2 * DAY).toISOString();
    expect(await read('error-budget', { at })).toMatchObject({ frozen: true });
    expect((await read('bad-tasks', { at })).items).toHaveLength(10);
  });
});

describe('a new rule', () => {
  it('judges new tasks only, and never rewrites a past window', async () => {
    const failure = { count: 20, status: 'failed', code: 'DEPENDENCY_UNAVAILABLE' } as const;
    await recordTasks(site, { ...failure, endedAgoMs: 2 * HOUR });
    await classifyTasks(site);
    const at = new Date(Date.now() - HOUR).toISOString();
    const past = await read('error-budget', { at });
    // These were made before the rule too, and are classified after it.
    await recordTasks(site, { ...failure, count: 5 });

    const lenient = { actionableTarget: 0.5, excludedCodes: [failure.code] };
    const { version, effectiveFrom } = await addRule(lenient);
    await until(() => Date.now() > Date.parse(effectiveFrom));
    await recordTasks(site, { ...failure, count: 7, tookMs: 0 });

    expect(await budget()).toMatchObject({
      frozen: true,
      ruleVersion: version,
      actionable: { target: 0.5, bad: 25, excluded: 7, budget: 0 },
    });
    expect(await read('error-budget', { at })).toEqual(past);
  });

  it('keeps what it leaves out, and is not added twice', async () => {
    const add = `mutation { addSloRule(input: { windowDays: 7 }) { version windowDays actionableTarget } }`;
    const rule = { version: 2, windowDays: 7, actionableTarget: 0.99 };
    expect((await site.api.graphql(add)).data.addSloRule).toEqual(rule);
    expect(await addRule({ windowDays: 7 })).toMatchObject(rule);
    expect((await read('rules')).items).toMatchObject([{ version: 2 }, { version: 1 }]);
  });

  it.each([
    { actionableTarget: 99 },
    { windowDays: 0.5 },
    { excludedCodes: ['a b'] },
    { version: 9 },
  ])('is refused with %j', async (input) => {
    expect((await site.api.post('/v1/slo/rules', input)).body.code).toBe('INVALID_REQUEST');
  });
});

describe('when the error budget burns fast', () => {
  it('releases freeze, and admission is throttled only if policy says so', async () => {
    await recordTasks(site, { count: 1500, status: 'completed', endedAgoMs: 2 * HOUR });
    await recordTasks(site, { count: 10, status: 'failed' });
    expect(await budget()).toMatchObject({
      frozen: true,
      reasons: ['ERROR_BUDGET_BURNING_FAST'],
      actionable: { remaining: 5, burnRate1h: 100, burnRate5m: 100 },
    });
    const [batch, newcomer] = [await site.keyFor(), await site.keyFor()];
    const first = await batch.submit(QUESTION, { idempotencyKey: 'first' });
    await batch.submit(QUESTION);

    await installRelease(site, { bundle: { throttleOnFastBurn: true } });
    await eventually(() =>
      expect(batch.submit(QUESTION)).rejects.toThrow(/429.*ADMISSION_THROTTLED/),
    );
    expect((await batch.submit(QUESTION, { idempotencyKey: 'first' })).taskId).toBe(first.taskId);
    expect((await newcomer.submit(QUESTION)).status).toBe('queued');

    await recordTasks(site, { count: 100, status: 'completed' });
    expect((await budget()).frozen).toBe(false);
    expect((await eventually(() => batch.submit(QUESTION))).status).toBe('queued');
  });
});

describe('footnote slo', () => {
  it('shows a freeze, exits 4, and leads to the events behind it', async () => {
    await recordTasks(site, { count: 10, status: 'failed' });
    await classifyTasks(site);
    const [shown, listed, added] = await Promise.all([
      site.cli(['slo']),
      site.cli(['slo', 'bad-tasks', '--limit', '1', '--json']),
      site.cli(['slo', 'add-rule', '--autonomous-target', '0.9']),
    ]);
    expect(shown.code).toBe(4);
    expect(shown.stdout).toMatch(/actionable +99% +0% +10 +10 +0 +-10 /);
    expect(added.stdout).toMatch(/^2 .* 90% in 3600 s/m);
    const task = await site.cli(['slo', 'task', JSON.parse(listed.stdout)[0].taskId]);
    expect(task.stdout).toMatch(/actionable +1 +bad +ATTEMPTS_EXHAUSTED +2/);
  });
});

it.each([
  'error-budget?at=yesterday',
  'bad-tasks?cursor=nonsense',
  'bad-tasks?sli=happy',
  'series?period=year',
  'rules?cursor=-1',
])('refuses %s', async (path) => {
  expect((await site.api.get(`/v1/slo/${path}`)).body.code).toBe('INVALID_REQUEST');
});

describe('reports', () => {
  it('give cost for each task and each success, and percentiles, alike over REST and GraphQL', async () => {
    await recordTasks(site, { count: 90, status: 'completed', tookMs: 100, cost: 0.5 });
    await classifyTasks(site);
    await recordTasks(site, { count: 10, status: 'failed', tookMs: 2000, cost: 4.5 });
    await recordTasks(site, { count: 7, status: 'completed', endedAgoMs: 2 * HOUR });
    await classifyTasks(site);

    const report = await read('report', { period: 'hour' });
    expect(report).toMatchObject({
      tasks: 100,
      successes: 90,
      cost: 90,
      costPerTask: 0.9,
      costPerSuccess: 1,
    });
    expect(report.latencies).toMatchObject({
      total: { count: 100, p50: 100.8, p95: 2004, p99: 2004 },
      tools: { count: 0, p50: null },
    });
    const { data } = await site.api.graphql(`{
      sloReport(period: "hour") { latencies { total { count p50 p95 p99 } } }
      sloSeries { stepSeconds points { tasks bad remaining latencies { total { p50 } } backlog { queued } } }
    }`);
    expect(data.sloReport.latencies.total).toEqual(report.latencies.total);
    const { stepSeconds, points } = data.sloSeries;
    expect([stepSeconds, points.length]).toEqual([900, 96]);
    expect(points.reduce((sum, { tasks }) => sum + tasks, 0)).toBe(107);
    expect(points.at(-1).remaining).toBe(-9);
    expect(points[0]).toEqual({
      tasks: 0,
      bad: 0,
      remaining: 0,
      latencies: { total: { p50: null } },
      backlog: null,
    });
  });
});
