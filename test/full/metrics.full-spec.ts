import { accepted, type Api, Deployment, eventually, installRelease } from '../support/index.js';
import { scrape } from '../support/metrics.js';

const QUESTION = 'How many attempts does a task get?';

let site: Deployment;
// A worker joins only at the end, so until then whatever waits goes on waiting.
beforeAll(async () => {
  site = await Deployment.start({ role: 'api', env: { FOOTNOTE_RATE_LIMIT: '1' } });
  await site.api.putDocument('retries.md', '# Retries\n\nA task gets five attempts.\n');
});
afterAll(() => site.stop());

it("needs an operator's key", async () => {
  const admin = await site.keyFor({ roles: ['admin'] });
  const replies = [await site.api.as().get('/metrics'), await admin.get('/metrics')];
  expect(replies.map(({ status }) => status)).toEqual([401, 403]);
});

it('counts a 429 that GraphQL sends inside a 200', async () => {
  const hasty = await site.keyFor();
  const fields = ['a', 'b', 'c', 'd'].map((alias) => `${alias}: researchTasks { nextCursor }`);
  const { errors } = await hasty.graphql(`{ ${fields.join(' ')} }`);
  expect(await scrape(site.api)).toMatchObject({
    'footnote_problems_total{status="429",code="RATE_LIMITED"}': errors.length,
    'footnote_http_request_seconds_count{route="POST /graphql",status="200"}': 1,
  });
});

it('shows the backlog and unpublished messages, alike over Prometheus, GraphQL and the CLI', async () => {
  await eventually(async () => (await scrape(site.api)).footnote_outbox_unpublished === 0);
  const unpublished = await site.process.arm('outbox.before-publish', { action: 'throw' });
  await site.api.submit(QUESTION);
  await unpublished.reached;
  await site.sql(`
    UPDATE outbox SET available_at = now() - interval '1 hour' WHERE published_at IS NULL;
    UPDATE tasks SET updated_at = now() - interval '2 hours'`);

  const metrics = await scrape(site.api);
  expect(metrics).toMatchObject({
    'footnote_backlog{status="queued"}': 1,
    footnote_outbox_unpublished: 1,
  });
  const ages = [
    metrics.footnote_outbox_unpublished_age_seconds,
    metrics.footnote_backlog_age_seconds,
  ];
  expect(ages.map((seconds) => Math.floor(Number(seconds) / 3600))).toEqual([1, 2]);
  const { data } = await site.api.graphql('{ gauges { readings { name labels value } } }');
  expect(data.gauges.readings).toContainEqual({
    name: 'footnote_backlog',
    labels: { status: 'queued' },
    value: 1,
  });
  expect((await site.cli(['gauges'])).stdout).toMatch(/^footnote_backlog +status=queued +1$/m);
});

it('shows an expired lease, an unknown effect and a report that waits for the vault', async () => {
  await site.sql(`
    UPDATE tasks SET status = 'running', lease_expires_at = now() - interval '1 min';
    INSERT INTO effects (token, task_id, step, run_id, release_id, tool, tool_version, request_sha256, status, started_at, deadline_at)
    SELECT step::text, id, step, '', '', '', '', '', 'unknown', now(), now() + step * interval '1 hour'
    FROM tasks, unnest('{-1,1}'::int[]) AS step;
    INSERT INTO vault_receipts (task_id, project_id, sha256, status, provenance, staged_report)
    SELECT id, project_id, '', 'staged', '{}', '' FROM tasks`);
  const metrics = await scrape(site.api);
  await site.sql('TRUNCATE tasks, vault_receipts CASCADE');

  // The effect whose deadline is still to come is only under way.
  expect(metrics).toMatchObject({
    footnote_leases_expired: 1,
    footnote_effects_unknown: 1,
    footnote_vault_pending: 1,
  });
});

it("serves a worker's metrics, with the phases of real tasks and open handoffs", async () => {
  const bundle = { highImpactScopes: ['public-engineering-docs'], handoff: { dueAfterMs: 100 } };
  await installRelease(site, { bundle });
  const worker = site.api.at((await site.spawn({ role: 'worker' })).url);
  await site.api.ask(QUESTION);
  await site.api.ask('Which planet has the most moons?');

  await eventually(async () =>
    expect(await scrape(worker)).toMatchObject({
      'footnote_health{check="consuming"}': 1,
      'footnote_tasks_ended_total{status="completed"}': 1,
      'footnote_slo_tasks{sli="actionable",outcome="good"}': 2,
      'footnote_slo_tasks{sli="autonomous",outcome="bad"}': 1,
      footnote_handoffs_open: 1,
      footnote_handoffs_overdue: 1,
      footnote_vault_pending: 0,
    }),
  );
  const { latencies } = accepted(await site.api.get('/v1/slo/report'));
  expect(latencies).toMatchObject({
    queueWait: { count: 1 },
    firstEvent: { count: 1 },
    retrieval: { count: 1 },
    planner: { count: 1 },
    tools: { count: 0 },
    artifactValidation: { count: 1 },
    total: { count: 1 },
  });
});

it('limits requests with no valid key, and serves keys and probes from that address meanwhile', async () => {
  const statusesOf = async (api: Api, path: string) => {
    const replies = await Promise.all(Array.from({ length: 20 }, () => api.get(path)));
    return new Set(replies.map(({ status }) => status));
  };
  expect(await statusesOf(site.api.as('a guess'), '/v1/caller')).toContain(429);
  expect(await statusesOf(site.api.as(), '/.well-known/jwks.json')).toContain(429);
  expect(await statusesOf(site.api.as(), '/health/live')).toEqual(new Set([200]));
  expect(await statusesOf(site.api, '/v1/caller')).toEqual(new Set([200]));
});
