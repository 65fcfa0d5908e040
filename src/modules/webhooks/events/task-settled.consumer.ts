import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { TASK_SETTLED } from '../../tasks/index.js';
import { EventDispatcher } from './event-dispatcher.js';
import { TaskSubscriberCache } from './task-subscriber-cache.js';
import { TASK_EVENT_TYPES } from './webhook-event.js';

type TaskSettled = NonNullable<(typeof TASK_SETTLED)['payload']>;

/** Dispatches a webhook event when a live task ends. */
@OutboxConsumer()
export class TaskSettledConsumer implements Consumer<TaskSettled> {
  readonly topic = TASK_SETTLED;

  constructor(
    private readonly dispatcher: EventDispatcher,
    private readonly subscribers: TaskSubscriberCache,
  ) {}

  wants({ projectId, purpose }: TaskSettled): boolean {
    return purpose === 'live' && this.subscribers.mayInclude(projectId);
  }

  async consume(message: Message<TaskSettled>): Promise<void> {
    const type = TASK_EVENT_TYPES.find((name) => name === `task.${message.payload.status}`);
    if (type && this.wants(message.payload))
      await this.dispatcher.dispatch(message, type, message.payload);
  }
}
