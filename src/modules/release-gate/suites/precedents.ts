import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { HandoffQueries } from '../../handoff/index.js';
import { isSettled, type Task, TaskQueries } from '../../tasks/index.js';
import type { CaseFromTaskInput } from '../api/suite.inputs.js';
import { Recordings } from '../replay/recordings.js';
import type { Precedent } from './case-from-task.js';

type Named = Awaited<ReturnType<HandoffQueries['find']>> | null;

/** Reads the task or handoff that a case is to be made from. */
@Injectable()
export class Precedents {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskQueries,
    private readonly handoffs: HandoffQueries,
    private readonly recordings: Recordings,
  ) {}

  async read(caller: Principal, { taskId, handoffId }: CaseFromTaskInput): Promise<Precedent> {
    if (!taskId === !handoffId) throw Problem.invalid('Give either taskId or handoffId.');
    const named = handoffId ? await this.handoffs.find(this.db, caller, handoffId) : null;
    const task = await this.tasks.get(caller, named?.taskId ?? taskId ?? '');
    if (!named && !isSettled(task.status)) {
      throw Problem.conflict('TASK_NOT_ENDED', 'Wait until the task ends or needs a person.');
    }
    return this.of(caller, task, named);
  }

  /** For a task that the caller may know of. It still must be able to read all that the task saw. */
  async of(caller: Principal, task: Task, named: Named = null): Promise<Precedent> {
    const { journal, shownDocuments } = await this.recordings.of(task, caller);
    // An effect that went unanswered is the tool's doing, and no simulated tool repeats it.
    const handoff = named?.reasonCode === 'UNKNOWN_EFFECT' ? null : named;
    const waitingCall = journal?.steps.at(-1)?.outcome === null ? journal.steps.length - 1 : null;
    return {
      task,
      journal,
      shownDocuments,
      report: await this.recordings.reportOf(task, caller),
      handoff: !named && task.status === 'needs_human' ? { step: waitingCall } : handoff,
    };
  }
}
