import { Webhook } from 'standardwebhooks';
import { accepted, Deployment, eventually, installRelease, until } from '../support/index.js';
import { WebhookReceiver } from '../support/webhook-receiver.js';

const QUESTION = 'Which port does the ingest gateway listen on?';
const manual = (port) => `# Ingest gateway\n\nThe ingest gateway listens on port ${port}.\n`;

let site: Deployment;
let receiver: WebhookReceiver;
let hooks: Record<string, Awaited<ReturnType<typeof register>>>;

async function register(path, eventTypes?, api = site.api) {
  const created = accepted(
    await api.post('/v1/webhooks', { url: receiver.url + path, eventTypes }),
  );
  const route = `/v1/webhooks/${created.webhookId}`;
  const requests = () => receiver.received.filter((request) => request.path === path);
  const events = () =>
    requests().map(({ body, headers }) => new Webhook(created.secret).verify(body, headers));
  return {
    ...created,
    route,
    requests,
    events,
    event: (type, data) =>
      until(() =>
        events().find(
          (event) =>
            event.type === type && Object.keys(data).every((key) => event.data[key] === data[key]),
        ),
      ),
    /** The delivery once it is over. */
    outcome: ({ deliveryId }) =>
      until(async () => {
        const { items } = accepted(await api.get(`${route}/deliveries`));
        return items.find((item) => item.deliveryId === deliveryId && item.status !== 'pending');
      }),
  };
}

beforeAll(async () => {
  receiver = await WebhookReceiver.start();
  const env = { ...WebhookReceiver.env, FOOTNOTE_WEBHOOK_RETRY_SECONDS: '0,1' };
  site = await Deployment.start({ env });
  await site.api.putDocument('gateway.md', manual(8443));
  const neighbour = await site.keyFor({ project: 'neighbour', roles: ['admin'] });
  const [all, releases, next] = await Promise.all([
    register('/all'),
    register('/releases', ['release.decided']),
    register('/neighbour', undefined, neighbour),
  ]);
  hooks = { all, releases, neighbour: next };
});
afterAll(() => Promise.all([site?.stop(), receiver?.stop()]));

describe('a webhook', () => {
  it('gets the end of a task, with ids only, signed as the standardwebhooks library expects', async () => {
    const { taskId, version } = (await site.api.ask(QUESTION)).task;
    expect(await hooks.all.event('task.completed', { taskId })).toEqual({
      type: 'task.completed',
      timestamp: expect.stringMatching(/^20\d\d-.*Z$/),
      data: { projectId: 'default', taskId, version, status: 'completed' },
    });
    const [{ body, headers }] = hooks.all.requests();
    expect(() => new Webhook(hooks.releases.secret).verify(body, headers)).toThrow('No matching');
  });

  it('gets stale answers', async () => {
    await site.api.putDocument('port.md', manual(7000), { scope: 'moving' });
    const { taskId } = (await site.api.ask(QUESTION, { scope: 'moving' })).task;
    const { corpusVersion } = await site.api.putDocument('port.md', manual(7001), {
      scope: 'moving',
    });
    expect((await hooks.all.event('report.stale', { taskId })).data).toEqual({
      projectId: 'default',
      taskId,
      corpusVersion,
    });
  });

  it('gets handoffs, and the ends that they lead to', async () => {
    const bundle = { highImpactScopes: ['legal'], handoff: { dueAfterMs: 100 } };
    await site.api.putDocument('terms.md', manual(1), { scope: 'legal' });
    await installRelease(site, { bundle });
    const ends = { approve_recovery: 'no_answer', reject: 'failed', cancel: 'cancelled' };
    for (const [decision, status] of Object.entries(ends)) {
      const { taskId } = await site.api.submit('Who painted the Sistine ceiling?', {
        scope: 'legal',
      });
      const { data } = await hooks.all.event('handoff.opened', { taskId });
      await eventually(async () => {
        await site.api.post('/v1/reconciliation/passes', { scans: ['overdue-handoffs'] });
        return (await site.api.get(`/v1/handoffs/${data.handoffId}`)).body.escalatedAt;
      });
      const { version: expectedVersion } = await site.api.waitForTask(taskId);
      await site.api.post(`/v1/handoffs/${data.handoffId}/decision`, { decision, expectedVersion });
      expect((await hooks.all.event('handoff.overdue', { taskId })).data).toEqual(data);
      expect((await hooks.all.event('handoff.decided', { taskId })).data).toEqual({
        ...data,
        decision,
      });
      expect((await hooks.all.event(`task.${status}`, { taskId })).data.status).toBe(status);
    }
  });

  it("gets no other project's events, and none that it did not ask for", async () => {
    const { taskId } = (await site.api.ask(QUESTION)).task;
    await hooks.all.event('task.completed', { taskId });
    const sent = await site.sql(
      `SELECT webhook_id FROM webhook_deliveries WHERE payload->'data'->>'taskId' = $1`,
      [taskId],
    );
    expect(sent).toEqual([{ webhook_id: hooks.all.webhookId }]);
  });

  it('costs the tasks of a project that has none no message', async () => {
    const quiet = await site.keyFor({ project: 'quiet', roles: ['admin'] });
    await quiet.putDocument('gateway.md', manual(8443));
    const news = `SELECT FROM outbox WHERE topic = 'task.settled' AND payload->>'taskId' = $1`;
    const messagesOf = async (api) =>
      (await site.sql(news, [(await api.ask(QUESTION)).task.taskId])).length;
    expect(await messagesOf(site.api)).toBe(1);
    // A process that has been starved of time sends the message, to be safe.
    await eventually(async () => expect(await messagesOf(quiet)).toBe(0));
  });

  it('gets release decisions', async () => {
    const { releaseId } = await installRelease(site, { bundle: { maxAttempts: 4 } });
    accepted(await site.api.post(`/v1/releases/${releaseId}/rollback`));
    expect((await hooks.releases.event('release.decided', { releaseId })).data).toEqual({
      releaseId,
      decisionId: expect.stringMatching(/^decision-/),
      status: 'rolled_back',
    });
  });

  it('may subscribe to release decisions only through an operator', async () => {
    const admin = await site.keyFor({ roles: ['admin'] });
    const input = { url: receiver.url, eventTypes: ['release.decided'] };
    expect((await admin.post('/v1/webhooks', input)).body.code).toBe('FORBIDDEN');
  });

  it('is made, listed without its secret, tried and deleted from the command line', async () => {
    const webhook = async (...args) => (await site.cli(['webhook', ...args])).stdout;
    const { webhookId, secret } = JSON.parse(
      await webhook('create', `${receiver.url}/cli`, '--event-type', 'task.failed', '--json'),
    );
    const listed = await webhook('list', '--json');
    expect(JSON.parse(listed).at(-1)).toMatchObject({ webhookId, eventTypes: ['task.failed'] });
    expect(listed + site.output).not.toContain(secret);
    const { deliveryId } = JSON.parse(await webhook('ping', webhookId, '--json'));
    expect(await webhook('redeliver', webhookId, deliveryId)).toMatch(/^Queued delivery-/);
    await eventually(async () =>
      expect(await webhook('deliveries', webhookId)).toMatch(/webhook\.ping .* delivered +1 +204/),
    );
    expect(await webhook('delete', webhookId)).toBe(`Deleted ${webhookId}.\n`);
    expect((await site.api.post(`/v1/webhooks/${webhookId}/pings`)).status).toBe(404);
  });
});

describe('a delivery', () => {
  async function ping(...statuses) {
    receiver.replies.set('/releases', statuses);
    return accepted(await site.api.post(`${hooks.releases.route}/pings`));
  }
  const requestsFor = ({ eventId }) =>
    hooks.releases.requests().filter(({ headers }) => headers['webhook-id'] === eventId);

  it('is tried again under the same id, even if Redis is flushed meanwhile', async () => {
    const delivery = await ping(500, 302);
    await eventually(() => requestsFor(delivery).length >= 2);
    await site.redis.flush();
    expect(await hooks.releases.outcome(delivery)).toMatchObject({
      status: 'delivered',
      responseStatus: 204,
      nextAttemptAt: null,
    });
    expect(new Set(requestsFor(delivery).map(({ body }) => body)).size).toBe(1);
  });

  it('fails after its last attempt, and can be listed and sent again over GraphQL', async () => {
    const { webhookId, outcome } = hooks.releases;
    const failed = await outcome(await ping(500, 500, 503));
    expect(failed).toMatchObject({ status: 'failed', attempts: 3, responseStatus: 503 });
    const listed = await site.api.graphql(
      `{ webhookDeliveries(webhookId: "${webhookId}", status: "failed") { items { deliveryId } } }`,
    );
    expect(listed.data.webhookDeliveries.items).toEqual([{ deliveryId: failed.deliveryId }]);

    const { data } = await site.api.graphql(`mutation {
      redeliverWebhook(webhookId: "${webhookId}", deliveryId: "${failed.deliveryId}") { deliveryId } }`);
    expect(await outcome(data.redeliverWebhook)).toMatchObject({
      status: 'delivered',
      eventId: failed.eventId,
      redeliveryOf: failed.deliveryId,
    });
    expect(requestsFor(failed)).toHaveLength(4);
  });

  it('that is answered 410 disables its webhook, until one is sent again', async () => {
    const gone = await register('/gone');
    receiver.replies.set('/gone', [410]);
    const refused = await gone.outcome(accepted(await site.api.post(`${gone.route}/pings`)));
    expect(refused).toMatchObject({ status: 'failed', attempts: 1, responseStatus: 410 });

    const { taskId } = (await site.api.ask(QUESTION)).task;
    const missed = await gone.outcome(
      await until(async () =>
        accepted(await site.api.get(`${gone.route}/deliveries`)).items.find(
          ({ payload }) => payload.data.taskId === taskId,
        ),
      ),
    );
    expect(missed).toMatchObject({ status: 'failed', error: 'WEBHOOK_DISABLED' });
    expect(gone.requests()).toHaveLength(1);
    const disabled = async () =>
      accepted(await site.api.get('/v1/webhooks')).items.filter(({ disabledAt }) => disabledAt);
    expect(await disabled()).toMatchObject([{ webhookId: gone.webhookId }]);

    accepted(await site.api.post(`${gone.route}/deliveries/${missed.deliveryId}/redeliveries`));
    await gone.event('task.completed', { taskId });
    await gone.event('task.completed', { taskId: (await site.api.ask(QUESTION)).task.taskId });
    expect(await disabled()).toEqual([]);
    const audited = 'SELECT action FROM audit_log WHERE resource = $1 ORDER BY id';
    expect((await site.sql(audited, [gone.webhookId])).map(({ action }) => action)).toEqual([
      'webhook.created',
      'webhook.disabled',
      'webhook.enabled',
    ]);
    accepted(await site.api.delete(gone.route));
  });

  it('is made once, though its news and its order both come twice', async () => {
    const faults = await Promise.all(
      ['task.settled', 'webhook.deliver'].map((subject) =>
        site.process.arm('outbox.before-ack', { action: 'throw', subject }),
      ),
    );
    const { taskId } = (await site.api.ask(QUESTION)).task;
    await Promise.all(faults.map(({ reached }) => reached));
    const unhandled = `SELECT FROM outbox WHERE handled_at IS NULL AND queue IN ('news', 'webhooks')`;
    await eventually(async () => (await site.sql(unhandled)).length === 0);
    expect(hooks.all.events().filter(({ data }) => data.taskId === taskId)).toHaveLength(1);
  });

  it('is removed after 30 days', async () => {
    const { deliveryId } = await hooks.releases.outcome(await ping());
    const recent = await hooks.releases.outcome(await ping());
    await site.sql(`UPDATE webhook_deliveries SET id = 'delivery-0100' WHERE id = $1`, [
      deliveryId,
    ]);
    await site.api.post('/v1/reconciliation/passes', { scans: ['old-deliveries'] });
    const left = await site.sql('SELECT id FROM webhook_deliveries WHERE id = ANY($1)', [
      ['delivery-0100', recent.deliveryId],
    ]);
    expect(left).toEqual([{ id: recent.deliveryId }]);
  });
});
