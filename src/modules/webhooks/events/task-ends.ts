import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { TASK_SETTLED } from '../../tasks/index.js';
import { Announcer } from './announcer.js';
import { TaskListeners } from './task-listeners.js';
import { TASK_EVENT_TYPES } from './webhook-event.js';

type TaskSettled = NonNullable<(typeof TASK_SETTLED)['payload']>;

@OutboxConsumer()
export class TaskEnds implements Consumer<TaskSettled> {
  readonly topic = TASK_SETTLED;

  constructor(
    private readonly announcer: Announcer,
    private readonly listeners: TaskListeners,
  ) {}

  wants({ projectId, purpose }: TaskSettled): boolean {
    return purpose === 'live' && this.listeners.mayInclude(projectId);
  }

  async consume(message: Message<TaskSettled>): Promise<void> {
    const type = TASK_EVENT_TYPES.find((name) => name === `task.${message.payload.status}`);
    if (type && this.wants(message.payload))
      await this.announcer.announce(message, type, message.payload);
  }
}
