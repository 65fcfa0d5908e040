import type { Command } from 'commander';
import { type Schema, ServiceClient } from '../client/index.js';
import { list } from '../options.js';
import { type JsonOption, printNote, printResult } from '../output/index.js';
import {
  jsonCommand,
  listCommand,
  type ListOptions,
  printList,
  DEFAULT_LIST_LIMIT,
} from '../subcommands.js';

type Delivery = Schema<'WebhookDelivery'>;

export function register(program: Command): void {
  const webhook = program.command('webhook').description('Have events posted to your own services');
  jsonCommand(webhook, 'create <url>', 'Register a webhook and print its secret, this once')
    .option('--event-type <type>', 'only these events; repeatable', list)
    .action(createWebhook);
  listCommand(webhook, 'list', 'List webhooks').action(listWebhooks);
  jsonCommand(webhook, 'delete <webhookId>', 'Delete a webhook and its deliveries').action(
    deleteWebhook,
  );
  jsonCommand(webhook, 'ping <webhookId>', 'Send a test event').action(ping);
  listCommand(
    webhook,
    'deliveries <webhookId>',
    'List deliveries, newest first',
    DEFAULT_LIST_LIMIT,
  )
    .option('--status <status>', 'only pending, delivered or failed ones')
    .action(listDeliveries);
  jsonCommand(webhook, 'redeliver <webhookId> <deliveryId>', 'Send an event again').action(
    redeliver,
  );
}

async function createWebhook(
  url: string,
  options: JsonOption & { eventType?: Schema<'Webhook'>['eventTypes'] },
) {
  const body = { url, eventTypes: options.eventType };
  const created = await new ServiceClient().post('/v1/webhooks', { body });
  if (!options.json)
    printNote(`Made ${created.webhookId}. Keep the secret: it cannot be shown again.`);
  printResult(options, created, ({ secret }) => secret);
}

function listWebhooks(options: ListOptions) {
  return printList(
    options,
    '/v1/webhooks',
    {},
    {
      WEBHOOK: (row) => row.webhookId,
      URL: (row) => row.url,
      EVENTS: (row) => row.eventTypes,
    },
  );
}

async function deleteWebhook(webhookId: string, options: JsonOption) {
  const path = { webhookId };
  const deleted = await new ServiceClient().delete('/v1/webhooks/{webhookId}', { path });
  printResult(options, deleted, () => `Deleted ${webhookId}.`);
}

async function ping(webhookId: string, options: JsonOption) {
  const path = { webhookId };
  const delivery = await new ServiceClient().post('/v1/webhooks/{webhookId}/pings', { path });
  printResult(options, delivery, describeQueued);
}

function listDeliveries(
  webhookId: string,
  { status, ...options }: ListOptions & { status?: Delivery['status'] },
) {
  return printList(
    options,
    '/v1/webhooks/{webhookId}/deliveries',
    { path: { webhookId }, query: { status } },
    {
      DELIVERY: (row) => row.deliveryId,
      EVENT: (row) => String(row.payload.type),
      TIME: (row) => String(row.payload.timestamp),
      STATUS: (row) => row.status,
      ATTEMPTS: (row) => row.attempts,
      REPLY: (row) => row.responseStatus ?? row.error,
    },
  );
}

async function redeliver(webhookId: string, deliveryId: string, options: JsonOption) {
  const delivery = await new ServiceClient().post(
    '/v1/webhooks/{webhookId}/deliveries/{deliveryId}/redeliveries',
    { path: { webhookId, deliveryId } },
  );
  printResult(options, delivery, describeQueued);
}

function describeQueued({ deliveryId, webhookId }: Delivery): string {
  return `Queued ${deliveryId}. Follow it with: footnote webhook deliveries ${webhookId}`;
}
