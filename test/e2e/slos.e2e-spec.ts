import { accepted, Deployment } from '../support/index.js';
import { classifyTasks, recordTasks } from '../support/task-records.js';

const HOUR = 3_600_000;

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
  });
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
