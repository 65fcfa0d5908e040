export type { CreatedWebhookView, DeliveryView, WebhookView } from './api/webhook.views.js';
export { WebhooksModule } from './webhooks.module.js';
