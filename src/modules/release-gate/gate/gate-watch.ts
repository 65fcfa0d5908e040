import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import { Periodic } from '../../../common/periodic.js';
import { type Consumer, OutboxConsumer } from '../../outbox/index.js';
import { StalledEvaluations } from '../evaluations/stalled-evaluations.js';
import { EVIDENCE_READY } from '../evaluations/topics.js';
import { Gate } from './gate.js';

const EVERY_MS = 2000;

/** Runs in API processes too, since it must act exactly when the workers do not. */
@OutboxConsumer()
export class GateWatch implements Consumer, OnApplicationBootstrap, OnModuleDestroy {
  readonly topic = EVIDENCE_READY;
  private readonly schedule = new Periodic(GateWatch.name, EVERY_MS, async () => {
    await this.gate.advance();
    await this.stalled.abandon();
  });

  constructor(
    private readonly gate: Gate,
    private readonly stalled: StalledEvaluations,
  ) {}

  /** Spares a decision the wait for the next pass. */
  consume(): Promise<void> {
    return this.gate.advance();
  }

  onApplicationBootstrap(): void {
    this.schedule.start();
  }

  /** A pass under way is one transaction, and safe to cut short. */
  onModuleDestroy(): void {
    void this.schedule.stop();
  }
}
