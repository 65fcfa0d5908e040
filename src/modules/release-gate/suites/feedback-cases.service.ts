import { Injectable } from '@nestjs/common';
import { Problem } from '../../../common/problem.js';
import type { Principal } from '../../auth/index.js';
import { ReadableQuestions } from '../../insights/index.js';
import { TaskRows } from '../../tasks/index.js';
import type { FeedbackCaseInput } from '../api/feedback-case.inputs.js';
import type { SuiteView } from '../api/suite.views.js';
import { SuitesService } from './suites.service.js';

/**
 * The only suite that curators may write to. Any other may gate releases, so only admins change it.
 */
const SUITE = 'feedback';

/** Lets a curator turn a rated answer into a test case. */
@Injectable()
export class FeedbackCasesService {
  constructor(
    private readonly readable: ReadableQuestions,
    private readonly tasks: TaskRows,
    private readonly suites: SuitesService,
  ) {}

  /**
   * Adds a case that expects the same answer if it was rated helpful, and otherwise the curator's
   * `expected` text.
   */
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
