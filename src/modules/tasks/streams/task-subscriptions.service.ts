import { setTimeout as sleep } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { isOutage } from '../../../common/database/outage.js';
import { Problem } from '../../../common/problem.js';
import { CredentialWatcher, type Principal } from '../../auth/index.js';
import type { TaskEvent } from '../entities/task-event.entity.js';
import type { Task } from '../entities/task.entity.js';
import { TaskRows } from '../task-rows.js';
import { isSettled, isTerminal } from '../task-state-machine.js';
import { TaskWatch } from './task-watch.js';

export const MAX_WAIT_SECONDS = 60;
const OUTAGE_PAUSE_MS = 500;

/** Streams a task's events, or waits for it to settle. Neither holds a database connection. */
@Injectable()
export class TaskSubscriptions implements BeforeApplicationShutdown {
  private readonly interruptions = new Set<() => void>();

  constructor(
    private readonly rows: TaskRows,
    private readonly watch: TaskWatch,
    private readonly credentials: CredentialWatcher,
  ) {}

  /**
   * The task once it has ended or needs a person, or as it is when the time is up. A caller whose
   * credential lapses meanwhile learns nothing new.
   */
  async untilSettled(caller: Principal, task: Task, seconds: number): Promise<Task> {
    if (isSettled(task.status) || seconds <= 0) return task;
    const settled = await new Promise<Task | undefined>((resolve) => {
      const finish = (known?: Task) => {
        clearTimeout(timer);
        unwatch();
        unwatchCredential();
        this.interruptions.delete(finish);
        resolve(known);
      };
      const timer = setTimeout(finish, Math.min(seconds, MAX_WAIT_SECONDS) * 1000);
      const unwatch = this.watch.watch(task, (change) => {
        if (isSettled(change.status)) finish(change.task);
      });
      const unwatchCredential = this.credentials.watch(caller, () => finish(task));
      this.interruptions.add(finish);
    });
    return settled ?? (await this.rows.find(task.id)) ?? task;
  }

  /**
   * Every event after `afterVersion`, up to the terminal one. A bad cursor is refused at once. The
   * iterator throws if it is cut short, so that a client resumes and does not take it for the end.
   */
  events(
    caller: Principal,
    task: Task,
    afterVersion: number,
    signal: AbortSignal,
  ): AsyncGenerator<TaskEvent> {
    if (afterVersion < -1 || afterVersion > task.version) {
      throw Problem.invalid(`Resume after a version from 0 to ${task.version}, or leave it out.`);
    }
    const { id, version, status } = task;
    return this.follow(caller, { id, version, status }, afterVersion, signal);
  }

  beforeApplicationShutdown(): void {
    for (const interrupt of this.interruptions) interrupt();
  }

  private async *follow(
    caller: Principal,
    task: Pick<Task, 'id' | 'version' | 'status'>,
    after: number,
    signal: AbortSignal,
  ): AsyncGenerator<TaskEvent> {
    if (isTerminal(task.status) && after === task.version) return;
    const stream = { behind: true, interrupted: signal.aborted, wake: (): void => undefined };
    const interrupt = () => {
      stream.interrupted = true;
      stream.wake();
    };
    const unwatchTask = this.watch.watch(task, () => {
      stream.behind = true;
      stream.wake();
    });
    const unwatchCredential = this.credentials.watch(caller, interrupt);
    signal.addEventListener('abort', interrupt);
    this.interruptions.add(interrupt);
    try {
      while (!stream.interrupted) {
        if (!stream.behind) {
          await new Promise<void>((resolve) => (stream.wake = resolve));
          continue;
        }
        stream.behind = false;
        // An `EventSource` gives up for good if it reconnects into a 503, so the stream stays open.
        const events = await this.rows.events(task.id, after).catch((error: unknown) => {
          if (!isOutage(error)) throw error;
          stream.behind = true;
          return sleep(OUTAGE_PAUSE_MS, []);
        });
        for (const event of events) {
          yield event;
          if (isTerminal(event.data.status)) return;
          after = event.version;
        }
      }
      throw new Error('The stream was cut short.');
    } finally {
      unwatchTask();
      unwatchCredential();
      signal.removeEventListener('abort', interrupt);
      this.interruptions.delete(interrupt);
    }
  }
}
