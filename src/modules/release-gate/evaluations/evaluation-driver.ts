import { Database } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { type Consumer, Inbox, type Message, Outbox, OutboxConsumer } from '../../outbox/index.js';
import { Evaluation } from '../entities/evaluation.entity.js';
import { EvaluationFinisher } from './evaluation-finisher.js';
import { SearchModeSelector } from './search-mode-selector.js';
import { ADVANCE_EVALUATION } from './topics.js';
import { TrialRunner } from './trial-runner.js';

const IDLE_PAUSE_MS = 200;

type AdvanceJob = { evaluationId: string };

/**
 * Advances an evaluation by one step, and queues the next step. All its state is in Postgres, so
 * any worker can go on.
 */
@OutboxConsumer()
export class EvaluationDriver implements Consumer<AdvanceJob> {
  readonly topic = ADVANCE_EVALUATION;

  constructor(
    private readonly db: Database,
    private readonly searchMode: SearchModeSelector,
    private readonly trials: TrialRunner,
    private readonly finisher: EvaluationFinisher,
    private readonly inbox: Inbox,
    private readonly outbox: Outbox,
  ) {}

  async consume(message: Message<AdvanceJob>): Promise<void> {
    const { payload, traceparent } = message;
    await faultPoint('evaluation.advance', payload.evaluationId);
    const evaluation = await this.db.orm.findOneBy(Evaluation, { id: payload.evaluationId });
    if (!evaluation) return;
    if (evaluation.verdict) return this.trials.cancelOpen(evaluation);

    const prepared = await this.searchMode.select(evaluation);
    const progressed = prepared !== null && (await this.trials.advance(prepared, traceparent));
    await faultPoint('evaluation.advanced', evaluation.id);
    await this.db.transaction(async (tx) => {
      if (!(await this.inbox.accept(tx, 'evaluation-driver', message))) return;
      if (await this.finisher.finishIfComplete(tx, evaluation)) return;
      const delayMs = progressed ? 0 : IDLE_PAUSE_MS;
      await this.outbox.send(tx, ADVANCE_EVALUATION, payload, { delayMs, traceparent });
    });
  }
}
