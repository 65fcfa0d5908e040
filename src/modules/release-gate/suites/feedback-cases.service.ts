import { Injectable } from '@nestjs/common';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { ReadableQuestions } from '../../insights/index.js';
import { TaskRows } from '../../tasks/index.js';
import type { FeedbackCaseInput } from '../api/feedback-case.inputs.js';
import type { SuiteView } from '../api/suite.views.js';
import { SuiteCatalogue } from './suite-catalogue.service.js';

/** Curators write to this suite alone. Any other may gate releases, and is for admins to change. */
const SUITE = 'feedback';

@Injectable()
export class FeedbackCases {
  constructor(
    private readonly readable: ReadableQuestions,
    private readonly tasks: TaskRows,
    private readonly suites: SuiteCatalogue,
  ) {}

  /** A helpful answer is expected again. For any other, the curator says what is right. */
  async add(
    caller: Principal,
    scope: string,
    taskId: string,
    { expected }: FeedbackCaseInput,
  ): Promise<SuiteView> {
    const isReadable = (await this.readable.among(caller, scope, [taskId])).has(taskId);
    const task = isReadable ? await this.tasks.find(taskId) : undefined;
    if (!task)
      throw Problem.notFound('TASK_NOT_FOUND', 'No such question was asked of this scope.');
    if (!expected && task.feedback?.rating !== 'helpful') {
      throw Problem.invalid(
        'This answer was not rated helpful. Give expected: words that the right answer holds.',
      );
    }
    return this.suites.addCaseOf(caller, task, {
      suite: SUITE,
      scope,
      expected: expected ? { answers: [expected] } : null,
    });
  }
}
