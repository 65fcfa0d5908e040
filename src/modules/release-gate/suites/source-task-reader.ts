import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { HandoffQueries } from '../../handoff/index.js';
import { isSettled, type Task, TaskQueries } from '../../tasks/index.js';
import type { CaseFromTaskInput } from '../api/suite.inputs.js';
import { RecordingReader } from '../replay/recording-reader.js';
import type { SourceTask } from './case-from-task.js';

type NamedHandoff = Awaited<ReturnType<HandoffQueries['find']>> | null;

/** Reads the task or handoff that a case is to be made from. */
@Injectable()
export class SourceTaskReader {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskQueries,
    private readonly handoffs: HandoffQueries,
    private readonly recordings: RecordingReader,
  ) {}

  async read(caller: Principal, { taskId, handoffId }: CaseFromTaskInput): Promise<SourceTask> {
    if (!taskId === !handoffId) throw Problem.invalid('Give either taskId or handoffId.');
    const named = handoffId ? await this.handoffs.find(this.db, caller, handoffId) : null;
    const task = await this.tasks.get(caller, named?.taskId ?? taskId ?? '');
    if (!named && !isSettled(task.status)) {
      throw Problem.conflict('TASK_NOT_ENDED', 'Wait until the task ends or needs a person.');
    }
    return this.readTask(caller, task, named);
  }

  /**
   * Reads a task that the caller has already been allowed to use. The caller must still be able to
   * read every document that it saw.
   */
  async readTask(caller: Principal, task: Task, named: NamedHandoff = null): Promise<SourceTask> {
    const { journal, shownDocuments } = await this.recordings.read(task, caller);
    // A simulated tool always replies, so a case cannot reproduce a handoff for an unknown effect.
    const handoff = named?.reasonCode === 'UNKNOWN_EFFECT' ? null : named;
    const waitingCall = journal?.steps.at(-1)?.outcome === null ? journal.steps.length - 1 : null;
    return {
      task,
      journal,
      shownDocuments,
      report: await this.recordings.readReport(task, caller),
      handoff: !named && task.status === 'needs_human' ? { step: waitingCall } : handoff,
    };
  }
}
