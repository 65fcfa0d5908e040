import { Injectable, Logger } from '@nestjs/common';
import { faultPoint } from '../../common/fault-points.js';
import { traceIdOf } from '../../common/tracing.js';
import type { Message } from '../outbox/index.js';
import { ReleaseRepository } from '../policy/index.js';
import type { RunRequest } from '../tasks/index.js';
import { Heartbeats } from './heartbeats.js';
import { failureOf, type TransientFault, RunInterrupted } from './run-failure.js';
import { RunLock } from './run-lock.js';
import { RunRecovery } from './run-recovery.js';
import type { Run } from './run.js';
import { Runner } from './runner.js';
import { TaskClaims } from './task-claims.js';

/** How long an interrupted run gets to stop by itself, and to record the outcome of its tool call. */
const GRACE_MS = 1000;

/**
 * Claims a task and supervises its run: it renews the lease, enforces the deadline and handles
 * failures.
 */
@Injectable()
export class RunSupervisor {
  private readonly logger = new Logger(RunSupervisor.name);
  private readonly lock = new RunLock();

  constructor(
    private readonly claims: TaskClaims,
    private readonly heartbeats: Heartbeats,
    private readonly releases: ReleaseRepository,
    private readonly runner: Runner,
    private readonly recovery: RunRecovery,
  ) {}

  handle(message: Message<RunRequest>, stopping: AbortSignal): Promise<void> {
    const work = async () => {
      stopping.throwIfAborted();
      await faultPoint('run.before-claim', message.payload.taskId);
      const run = await this.claims.claim(message);
      if (run) await this.supervise(run, stopping);
    };
    return message.payload.alone ? this.lock.exclusive(work) : this.lock.shared(work);
  }

  private async supervise(run: Run, stopping: AbortSignal): Promise<void> {
    const stopRenewing = this.heartbeats.keepAlive(run);
    try {
      await this.performInTime(run, stopping);
    } catch (error) {
      const failure = failureOf(run.signal.aborted ? run.signal.reason : error);
      const { id: taskId, runId, traceparent } = await run.stopStageReports();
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
      stopRenewing();
    }
  }

  /**
   * Heartbeats do not extend the deadline. A run that ignores its abort signal is abandoned, and
   * the lease check rejects its later writes.
   */
  private async performInTime(run: Run, stopping: AbortSignal): Promise<void> {
    const { bundle } = await this.releases.load(run.task.releaseId);
    const timers: NodeJS.Timeout[] = [];
    let onStopping = (): void => undefined;
    const outOfTime = new Promise<never>((_, abandon) => {
      const stop = (fault: TransientFault) => () => {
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
