import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { REHEARSE_TASK, RUN_TASK, type RunOrder } from '../tasks/index.js';
import { RunSupervisor } from './run-supervisor.js';

@OutboxConsumer()
export class LiveRuns implements Consumer<RunOrder> {
  readonly topic = RUN_TASK;

  constructor(private readonly supervisor: RunSupervisor) {}

  consume(order: Message<RunOrder>, stopping: AbortSignal): Promise<void> {
    return this.supervisor.carryOut(order, stopping);
  }
}

/** Evaluations and replays have a queue of their own, so that they hold up no user. */
@OutboxConsumer()
export class Rehearsals extends LiveRuns {
  override readonly topic = REHEARSE_TASK;
}
