/**
 * Owns webhook endpoints and their deliveries. It turns outbox messages into events, and posts them
 * with signatures and retries.
 */
export { WebhooksModule } from './webhooks.module.js';
