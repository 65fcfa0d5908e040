import { Injectable } from '@nestjs/common';
import { ApiField, NULLABLE } from '../../../common/api/index.js';
import { ReportView } from '../../artifacts/index.js';
import {
  isSettled,
  REPORT_LOOKUP,
  type Task,
  TaskSubscriptions,
  TaskPresenter,
  TaskView,
} from '../../tasks/index.js';
import { MAX_WAIT_SECONDS } from './tool.inputs.js';
import type { ToolContext } from './tool.js';

export class TaskOutcome {
  @ApiField(() => TaskView, 'The task as it is now.')
  task!: TaskView;

  @ApiField(() => ReportView, 'Null unless the task is `completed` or `no_answer`.', NULLABLE)
  report!: ReportView | null;
}

/** Builds the result of a task tool, and sends progress notifications while it waits. */
@Injectable()
export class TaskOutcomeReader {
  constructor(
    private readonly following: TaskSubscriptions,
    private readonly presenter: TaskPresenter,
  ) {}

  /**
   * Waits until the task ends or needs a person, for at most `seconds`. The task goes on however
   * the wait ends.
   */
  async waitFor(seconds: number, task: Task, call: ToolContext): Promise<TaskOutcome> {
    const waiting = new AbortController();
    // Progress is best effort, and its stream throws when it is aborted.
    const sending = this.sendProgress(task, call, waiting.signal).catch(() => undefined);
    try {
      const wait = Math.min(seconds, MAX_WAIT_SECONDS);
      return await this.read(await this.following.untilSettled(call.caller, task, wait), call);
    } finally {
      waiting.abort();
      await sending;
    }
  }

  async read(task: Task, { caller }: ToolContext): Promise<TaskOutcome> {
    const view = await this.presenter.view(caller, task);
    const reading = view[REPORT_LOOKUP];
    return { task: view, report: reading?.state === 'available' ? reading.report : null };
  }

  private async sendProgress(task: Task, { caller, onProgress }: ToolContext, signal: AbortSignal) {
    if (!onProgress || isSettled(task.status)) return;
    const send = ({ version, stage }: Pick<Task, 'version' | 'stage'>) =>
      onProgress({ progress: version, message: `${task.id}: ${stage}` });
    await send(task);
    for await (const { data } of this.following.events(caller, task, task.version, signal))
      await send(data);
  }
}
