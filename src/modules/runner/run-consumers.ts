import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { RUN_EVALUATION_TASK, RUN_TASK, type RunRequest } from '../tasks/index.js';
import { RunSupervisor } from './run-supervisor.js';

@OutboxConsumer()
export class LiveRunConsumer implements Consumer<RunRequest> {
  readonly topic = RUN_TASK;

  constructor(private readonly supervisor: RunSupervisor) {}

  consume(message: Message<RunRequest>, stopping: AbortSignal): Promise<void> {
    return this.supervisor.handle(message, stopping);
  }
}

/** Evaluations and replays have a queue of their own, so that they hold up no user. */
@OutboxConsumer()
export class EvaluationRunConsumer extends LiveRunConsumer {
  override readonly topic = RUN_EVALUATION_TASK;
}
