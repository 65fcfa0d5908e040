export type { Envelope } from './broker.js';
export { Inbox } from './inbox.js';
export { envelope, Outbox, type SendOptions } from './outbox.js';
export { OutboxMaintenance } from './outbox-maintenance.js';
export { OutboxModule } from './outbox.module.js';
export { QueueWorkers } from './queue-workers.js';
export {
  type Consumer,
  defineTopic,
  type Message,
  OutboxConsumer,
  Postponed,
  type Topic,
} from './topic.js';
export { UNHANDLED_MESSAGES } from './unhandled-messages.js';
