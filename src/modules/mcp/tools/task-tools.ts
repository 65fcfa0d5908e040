import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { validated } from '../../../common/api/validation.js';
import {
  CreateResearchTaskInput,
  TaskCancellation,
  TaskQueries,
  TaskSubmission,
} from '../../tasks/index.js';
import { ReadRateLimiter } from '../read-rate-limiter.js';
import { TaskOutcome, TaskOutcomeReader } from './task-outcomes.js';
import {
  AskInput,
  CancelTaskInput,
  CheckClaimInput,
  DEFAULT_WAIT_SECONDS,
  GetTaskInput,
  type NewTaskInput,
} from './tool.inputs.js';
import { type ToolContext, defineTool, READ_ONLY } from './tool.js';

/**
 * These tools are not read-only: a task is stored, and its policy may let it call the operator's
 * tools.
 */
const MAKES_A_TASK = { readOnlyHint: false, destructiveHint: false };
const IF_UNFINISHED = 'If report is null, call get_task.';

/** Defines the MCP tools that submit, read and cancel tasks. */
@Injectable()
export class TaskTools {
  readonly all = [
    defineTool({
      name: 'ask',
      title: 'Ask the documents',
      description: `Answers from the documents, with checked citations, in report.answerMarkdown. A confidenceLevel of closest_match may not answer it: say so. Always restate the question in queries, in the manual's language and terms. no_answer does not prove that the documents are silent: try other words, or read its leads. ${IF_UNFINISHED}`,
      annotations: MAKES_A_TASK,
      input: AskInput,
      output: TaskOutcome,
      run: ({ question, queries, followUpTo, ...input }, call) =>
        this.submit({ question, queries, followUpTo }, input, call),
    }),
    defineTool({
      name: 'check_claim',
      title: 'Check a claim',
      description: `Checks one statement against the documents: supported, contradicted or not_enough_evidence. ${IF_UNFINISHED}`,
      annotations: MAKES_A_TASK,
      input: CheckClaimInput,
      output: TaskOutcome,
      run: ({ statement, ...input }, call) =>
        this.submit({ question: statement, output: { format: 'claim-check-v1' } }, input, call),
    }),
    defineTool({
      name: 'get_task',
      title: 'Get a task',
      description: 'Reads a task and its report. Set waitSeconds to wait for it.',
      annotations: READ_ONLY,
      input: GetTaskInput,
      output: TaskOutcome,
      run: async ({ taskId, waitSeconds }, call) => {
        await this.limiter.count(call.caller);
        const task = await this.tasks.get(call.caller, taskId);
        return this.outcomes.waitFor(waitSeconds ?? 0, task, call);
      },
    }),
    defineTool({
      name: 'cancel_task',
      title: 'Cancel a task',
      description: 'Cancels a task. One that has ended stays as it is.',
      annotations: { destructiveHint: true, idempotentHint: true, openWorldHint: false },
      input: CancelTaskInput,
      output: TaskOutcome,
      run: async ({ taskId, expectedVersion }, call) => {
        const expected = typeof expectedVersion === 'number' ? [expectedVersion] : undefined;
        return this.outcomes.read(
          await this.cancellation.cancel(call.caller, taskId, expected),
          call,
        );
      },
    }),
  ];

  constructor(
    private readonly limiter: ReadRateLimiter,
    private readonly submission: TaskSubmission,
    private readonly cancellation: TaskCancellation,
    private readonly tasks: TaskQueries,
    private readonly outcomes: TaskOutcomeReader,
  ) {}

  private async submit(
    asked: Pick<CreateResearchTaskInput, 'question' | 'queries' | 'followUpTo' | 'output'>,
    { corpusScope, filter, idempotencyKey, waitSeconds }: NewTaskInput,
    call: ToolContext,
  ): Promise<TaskOutcome> {
    const task = await this.submission.submit({
      caller: call.caller,
      request: validated(CreateResearchTaskInput, { ...asked, corpusScope, filter }),
      idempotencyKey: idempotencyKey ?? randomUUID(),
      traceparent: call.traceparent,
    });
    return this.outcomes.waitFor(waitSeconds ?? DEFAULT_WAIT_SECONDS, task, call);
  }
}
