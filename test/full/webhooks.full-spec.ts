import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Webhook } from 'standardwebhooks';
import { accepted, type Api, Deployment, until } from '../support/index.js';
import { WebhookReceiver } from '../support/webhook-receiver.js';

let site: Deployment;
let receiver: WebhookReceiver;
/** A process that takes registrations for loopback. The one that delivers has no such setting. */
let lenient: Api;

beforeAll(async () => {
  [site, receiver] = await Promise.all([Deployment.start(), WebhookReceiver.start()]);
  lenient = site.api.at((await site.spawn({ role: 'api', env: WebhookReceiver.env })).url);
});
afterAll(() => Promise.all([site?.stop(), receiver?.stop()]));

describe('a loopback address that the operator has not allowed', () => {
  it.each(['127.0.0.1', '0x7f.1', '2130706433', '[::ffff:127.0.0.1]'])(
    'cannot be registered as %s',
    async (host) => {
      const url = receiver.url.replace('127.0.0.1', host);
      const { body } = await site.api.post('/v1/webhooks', { url });
      expect([body.status, body.code]).toEqual([400, 'WEBHOOK_ADDRESS_REFUSED']);
    },
  );

  it('is sent nothing, though it was registered while it was allowed', async () => {
    const { webhookId } = accepted(await lenient.post('/v1/webhooks', { url: receiver.url }));
    accepted(await lenient.post(`/v1/webhooks/${webhookId}/pings`));
    const failed = `/v1/webhooks/${webhookId}/deliveries?status=failed`;
    const delivery = await until(async () => (await site.api.get(failed)).body.items[0]);
    expect(delivery).toMatchObject({ attempts: 1, error: 'ADDRESS_REFUSED' });
    expect(receiver.received).toEqual([]);
  });
});

describe("a webhook's secret", () => {
  let own: Deployment;
  let hook: { webhookId: string; secret: string };

  beforeAll(async () => {
    own = await Deployment.start({ env: WebhookReceiver.env });
    hook = accepted(await own.api.post('/v1/webhooks', { url: `${receiver.url}/sealed` }));
  });
  afterAll(() => own?.stop());

  async function ping() {
    const route = `/v1/webhooks/${hook.webhookId}`;
    accepted(await own.api.post(`${route}/pings`));
    return until(async () => {
      const [newest] = accepted(await own.api.get(`${route}/deliveries`)).items;
      return newest.attempts > 0 && newest;
    });
  }

  it('is not in the database', async () => {
    const [{ row }] = await own.sql('SELECT webhooks::text AS row FROM webhooks');
    const base64 = hook.secret.slice('whsec_'.length);
    expect(row).not.toContain(base64);
    expect(row).not.toContain(Buffer.from(base64, 'base64').toString('hex'));
  });

  it('still signs after a restore and the rotation of both keys', async () => {
    const dump = join(own.scratch, 'footnote.dump');
    await own.cli(['backup', dump]);
    await own.process.stop();
    await Promise.all([own.database.reset(), own.redis.flush()]);
    for (const command of [
      ['vault', 'rotate-key'],
      ['restore', dump],
      ['signing-key', 'rotate'],
    ]) {
      expect((await own.cli(command, { env: { FOOTNOTE_URL: undefined } })).code).toBe(0);
    }
    await own.spawn();

    expect((await ping()).status).toBe('delivered');
    const { body, headers } = receiver.received.at(-1);
    expect(new Webhook(hook.secret).verify(body, headers).type).toBe('webhook.ping');
  });

  it('goes with a lost vault, and nothing is sent unsigned', async () => {
    const { vaultId } = accepted(await own.api.get('/v1/vault'));
    await own.process.stop();
    own.env.FOOTNOTE_VAULT_URL = pathToFileURL(join(own.folder({}), 'vault')).href;
    await own.cli(['vault', 'init', '--replaces', vaultId], { env: { FOOTNOTE_URL: undefined } });
    await own.spawn();

    expect(await ping()).toMatchObject({ status: 'pending', error: 'SECRET_UNAVAILABLE' });
    expect(receiver.received.filter(({ path }) => path === '/sealed')).toHaveLength(1);
  });
});
