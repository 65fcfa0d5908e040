import type { Command } from 'commander';
import type {
  CreatedWebhookView,
  DeliveryView,
  WebhookView,
} from '../../modules/webhooks/index.js';
import { segment, ServiceClient } from '../client/index.js';
import { list, positiveInteger } from '../options.js';
import { type JsonOption, printNote, printResult, table } from '../output/index.js';

const WEBHOOKS = '/v1/webhooks';
const pathOf = (webhookId: string) => `${WEBHOOKS}/${segment(webhookId)}`;

export function register(program: Command): void {
  const webhook = program.command('webhook').description('Have events posted to your own services');
  const command = (usage: string, description: string) =>
    webhook.command(usage).description(description).option('--json', 'print JSON');

  command('create <url>', 'Register a webhook and print its secret, this once')
    .option('--event <type>', 'only these events; repeatable', list)
    .action(createWebhook);
  command('list', 'List webhooks').action(listWebhooks);
  command('delete <webhookId>', 'Delete a webhook and its deliveries').action(deleteWebhook);
  command('ping <webhookId>', 'Send a test event').action((id: string, options: JsonOption) =>
    queue(`${pathOf(id)}/pings`, options),
  );
  command('deliveries <webhookId>', 'List deliveries, newest first')
    .option('--status <status>', 'only pending, delivered or failed ones')
    .option('--limit <count>', 'how many', positiveInteger, 20)
    .action(listDeliveries);
  command('redeliver <webhookId> <deliveryId>', 'Send an event again').action(
    (id: string, deliveryId: string, options: JsonOption) =>
      queue(`${pathOf(id)}/deliveries/${segment(deliveryId)}/redeliveries`, options),
  );
}

async function createWebhook(
  url: string,
  options: JsonOption & { event?: string[] },
): Promise<void> {
  const input = { url, eventTypes: options.event };
  const created = await new ServiceClient().post<CreatedWebhookView>(WEBHOOKS, input);
  if (!options.json)
    printNote(`Made ${created.webhookId}. Keep the secret: it cannot be shown again.`);
  printResult(options, created, ({ secret }) => secret);
}

async function listWebhooks(options: JsonOption): Promise<void> {
  printResult(options, await new ServiceClient().list<WebhookView>(WEBHOOKS), (rows) =>
    table(rows, {
      WEBHOOK: (row) => row.webhookId,
      URL: (row) => row.url,
      EVENTS: (row) => row.eventTypes,
    }),
  );
}

async function deleteWebhook(webhookId: string, options: JsonOption): Promise<void> {
  const deleted = await new ServiceClient().delete<WebhookView>(pathOf(webhookId));
  printResult(options, deleted, () => `Deleted ${webhookId}.`);
}

async function listDeliveries(
  webhookId: string,
  { status, limit, ...options }: JsonOption & { status?: string; limit: number },
): Promise<void> {
  const path = `${pathOf(webhookId)}/deliveries`;
  const deliveries = await new ServiceClient().list<DeliveryView>(path, { status }, limit);
  printResult(options, deliveries, (rows) =>
    table(rows, {
      DELIVERY: (row) => row.deliveryId,
      EVENT: (row) => row.payload.type,
      TIME: (row) => row.payload.timestamp,
      STATUS: (row) => row.status,
      ATTEMPTS: (row) => row.attempts,
      REPLY: (row) => row.responseStatus ?? row.error,
    }),
  );
}

async function queue(path: string, options: JsonOption): Promise<void> {
  printResult(
    options,
    await new ServiceClient().post<DeliveryView>(path),
    ({ deliveryId, webhookId }) =>
      `Queued ${deliveryId}. Follow it with: footnote webhook deliveries ${webhookId}`,
  );
}
