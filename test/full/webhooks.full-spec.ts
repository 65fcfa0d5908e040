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
