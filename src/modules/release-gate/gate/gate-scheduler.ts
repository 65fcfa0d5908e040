import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import { Periodic } from '../../../common/periodic.js';
import { type Consumer, OutboxConsumer } from '../../outbox/index.js';
import { EvaluationWatchdog } from '../evaluations/evaluation-watchdog.js';
import { EVIDENCE_READY } from '../evaluations/topics.js';
import { ReleaseGate } from './release-gate.js';

const EVERY_MS = 2000;

/**
 * Advances the gate and ends stalled evaluations, every two seconds. It runs in API processes too,
 * since it must act when the workers are down.
 */
@OutboxConsumer()
export class GateScheduler implements Consumer, OnApplicationBootstrap, OnModuleDestroy {
  readonly topic = EVIDENCE_READY;
  private readonly schedule = new Periodic(GateScheduler.name, EVERY_MS, async () => {
    await this.gate.advance();
    await this.watchdog.abandonStalled();
  });

  constructor(
    private readonly gate: ReleaseGate,
    private readonly watchdog: EvaluationWatchdog,
  ) {}

  /**
   * Advances the gate as soon as an evaluation has its verdict, without waiting for the next pass.
   */
  consume(): Promise<void> {
    return this.gate.advance();
  }

  onApplicationBootstrap(): void {
    this.schedule.start();
  }

  /** Does not wait for a pass in progress, which is one transaction and safe to interrupt. */
  onModuleDestroy(): void {
    void this.schedule.stop();
  }
}
