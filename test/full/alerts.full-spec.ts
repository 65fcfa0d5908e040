import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { Deployment, eventually, program, ROOT, run } from '../support/index.js';
import { scrape } from '../support/metrics.js';

interface Rule {
  alert: string;
  expr: string;
  annotations: { runbook_url: string };
}

const ALERTS = join(ROOT, 'monitoring/alerts.yml');
const rules: Rule[] = parse(readFileSync(ALERTS, 'utf8')).groups.flatMap(({ rules }) => rules);
const promtool = (args: string[], input?: string) => run(program('promtool'), args, { input });

/** For each alert, the series that set it off. `0+1` is a counter that rises by 1 a minute. */
const TROUBLE: Record<string, Record<string, number | string>> = {
  FootnoteProcessDown: { 'up{job="footnote"}': 0 },
  FootnoteProcessNotReady: { 'footnote_health{check="postgres"}': 0 },
  FootnoteNoWorker: { 'footnote_health{check="consuming"}': 0 },
  FootnoteTasksStayQueued: { footnote_backlog_age_seconds: 121 },
  FootnoteLeasesStayExpired: { footnote_leases_expired_age_seconds: 61 },
  FootnoteOutboxNotPublished: { footnote_outbox_unpublished_age_seconds: 61 },
  FootnoteMessagesKeepFailing: {
    'footnote_recent_findings{scan="lost-messages",outcome="escalated"}': 1,
  },
  FootnoteCallersThrottled: { 'footnote_problems_total{status="429",code="RATE_LIMITED"}': '0+60' },
  FootnoteTasksFail: { 'footnote_tasks_ended_total{status="failed"}': '0+1' },
  FootnoteStreamsLag: { 'footnote_health{check="redis"}': 0 },
  FootnoteEffectUnknown: { footnote_effects_unknown_age_seconds: 301 },
  FootnoteHandoffsOverdue: { footnote_handoffs_overdue: 1 },
  FootnoteReportDamaged: {
    'footnote_recent_findings{scan="damaged-artifacts",outcome="escalated"}': 1,
  },
  FootnoteVaultBehind: { footnote_vault_pending_age_seconds: 301 },
  FootnoteSourceNotSyncing: { 'footnote_sources{status="failed"}': 1 },
  FootnoteErrorBudgetBurningFast: {
    'footnote_releases_frozen{reason="ERROR_BUDGET_BURNING_FAST"}': 1,
  },
  FootnoteErrorBudgetBurning: {
    'footnote_burn_rate{sli="autonomous",window="6h"}': 7,
    'footnote_burn_rate{sli="autonomous",window="1h"}': 7,
    'footnote_slo_tasks{sli="autonomous",outcome="bad"}': 10,
  },
  FootnoteErrorBudgetSpent: { 'footnote_releases_frozen{reason="ERROR_BUDGET_SPENT"}': 1 },
  FootnoteErrorBudgetStale: { footnote_slo_classification_age_seconds: 301 },
};

let site: Deployment;
beforeAll(async () => {
  site = await Deployment.start({ ownPostgres: true });
  await eventually(async () => (await site.api.get('/health/ready')).status === 200);
});
afterAll(() => site.stop());

it('has rules and metrics that promtool accepts', async () => {
  expect(await promtool(['check', 'rules', ALERTS])).toMatchObject({ code: 0, stderr: '' });
  const { text } = await site.api.get('/metrics');
  expect(await promtool(['check', 'metrics'], text)).toMatchObject({ code: 0, stderr: '' });
});

it('links each alert to an entry of the runbook', () => {
  const headings = readFileSync(join(ROOT, 'docs/runbook.md'), 'utf8').matchAll(/^## (.*)$/gm);
  const entries = [...headings].map(
    ([, title]) => `docs/runbook.md#${title?.toLowerCase().replaceAll(' ', '-')}`,
  );
  expect(rules.filter(({ annotations }) => !entries.includes(annotations.runbook_url))).toEqual([]);
});

it('fires no alert on a real scrape of a healthy service, and each alert on its own trouble', async () => {
  await site.sql(`
    INSERT INTO findings (id, scan, resource, outcome, detail)
    SELECT scan, scan, '', 'escalated', '' FROM unnest('{lost-messages,damaged-artifacts}'::text[]) AS scan`);
  const served = { 'up{job="footnote"}': 1, ...(await scrape(site.api)) };
  await site.sql('DELETE FROM findings');
  const healthy = { 'up{job="footnote"}': 1, ...(await scrape(site.api)) };
  expect(Object.keys(TROUBLE)).toEqual(rules.map(({ alert }) => alert));
  const named = Object.values(TROUBLE).flatMap(Object.keys);
  expect(named.filter((series) => !(series in served))).toEqual([]);

  const firing = (values: object, expr: string, samples: object[]) => ({
    interval: '1m',
    input_series: Object.entries({ ...healthy, ...values })
      .filter(([series]) => /^(up|footnote_)/.test(series) && !series.includes('_bucket'))
      .map(([series, value]) => ({ series, values: `${value}x30` })),
    promql_expr_test: [{ expr, eval_time: '30m', exp_samples: samples }],
  });
  const tests = [
    firing({}, 'ALERTS', []),
    ...Object.entries(TROUBLE).map(([alert, values]) =>
      firing(values, `count(ALERTS{alertname="${alert}",alertstate="firing"})`, [{ value: 1 }]),
    ),
  ];
  const folder = site.folder({ 'tests.json': JSON.stringify({ rule_files: [ALERTS], tests }) });
  expect(await promtool(['test', 'rules', join(folder, 'tests.json')])).toMatchObject({
    code: 0,
    stderr: '',
  });
});

it('reports its own health, and no stale figure, while Postgres is away', async () => {
  await site.postgres.stop('SIGQUIT');
  const metrics = await scrape(site.api);
  expect(metrics['footnote_health{check="postgres"}']).toBe(0);
  expect(metrics.footnote_outbox_unpublished).toBeUndefined();
});
