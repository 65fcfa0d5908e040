import { Injectable, Logger } from '@nestjs/common';
import { faultPoint } from '../../common/fault-points.js';
import { traceIdOf } from '../../common/tracing.js';
import type { Message } from '../outbox/index.js';
import { ReleaseRepository } from '../policy/index.js';
import type { RunOrder } from '../tasks/index.js';
import { Heartbeats } from './heartbeats.js';
import { failureOf, type PassingFault, RunInterrupted } from './run-failure.js';
import { RunFloor } from './run-floor.js';
import { RunRecovery } from './run-recovery.js';
import type { Run } from './run.js';
import { Runner } from './runner.js';
import { TaskClaims } from './task-claims.js';

/** How long a run that is out of time has to stop by itself, and say what its tool call did. */
const GRACE_MS = 1000;

/** Takes a run from claim to end: its lease, its deadline, and whatever goes wrong on the way. */
@Injectable()
export class RunSupervisor {
  private readonly logger = new Logger(RunSupervisor.name);
  private readonly floor = new RunFloor();

  constructor(
    private readonly claims: TaskClaims,
    private readonly heartbeats: Heartbeats,
    private readonly releases: ReleaseRepository,
    private readonly runner: Runner,
    private readonly recovery: RunRecovery,
  ) {}

  carryOut(order: Message<RunOrder>, stopping: AbortSignal): Promise<void> {
    const work = async () => {
      stopping.throwIfAborted();
      await faultPoint('run.before-claim', order.payload.taskId);
      const run = await this.claims.claim(order);
      if (run) await this.supervise(run, stopping);
    };
    return order.payload.alone ? this.floor.alone(work) : this.floor.share(work);
  }

  private async supervise(run: Run, stopping: AbortSignal): Promise<void> {
    const letLeaseGo = this.heartbeats.keepAlive(run);
    try {
      await this.performInTime(run, stopping);
    } catch (error) {
      const failure = failureOf(run.signal.aborted ? run.signal.reason : error);
      const { id: taskId, runId, traceparent } = await run.holdStill();
      const ids = { taskId, runId, traceId: traceIdOf(traceparent) };
      this.logger[run.environment.injectsFaults ? 'debug' : 'warn']({
        msg: 'A run did not finish',
        ...ids,
        code: failure.code,
        error: failure.cause,
      });
      await this.recovery.afterFailure(run, failure).catch((cause: unknown) => {
        this.logger.warn({ msg: 'The run is left to its lease', ...ids, error: cause });
      });
    } finally {
      letLeaseGo();
    }
  }

  /** Heartbeats do not extend the deadline. Work that ignores its signal is left behind, fenced. */
  private async performInTime(run: Run, stopping: AbortSignal): Promise<void> {
    const { bundle } = await this.releases.load(run.task.releaseId);
    const timers: NodeJS.Timeout[] = [];
    let onStopping = (): void => undefined;
    const outOfTime = new Promise<never>((_, abandon) => {
      const stop = (fault: PassingFault) => () => {
        run.interrupt(fault);
        timers.push(setTimeout(abandon, GRACE_MS, new RunInterrupted(fault)));
      };
      timers.push(setTimeout(stop('RUN_DEADLINE_PASSED'), bundle.runDeadlineMs));
      stopping.addEventListener('abort', (onStopping = stop('WORKER_STOPPING')));
      if (stopping.aborted) onStopping();
    });
    try {
      await Promise.race([this.runner.perform(run), outOfTime]);
    } finally {
      timers.forEach(clearTimeout);
      stopping.removeEventListener('abort', onStopping);
    }
  }
}
