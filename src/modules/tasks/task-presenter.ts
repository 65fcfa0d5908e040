import { Injectable } from '@nestjs/common';
import { confidenceLevelOf } from '../../common/answers/index.js';
import type { Page } from '../../common/api/index.js';
import { Database } from '../../common/database/index.js';
import { Problem } from '../../common/problem.js';
import {
  type ArtifactRef,
  type AvailableReport,
  type ReportLookup,
  ReportReader,
  unavailable,
} from '../artifacts/index.js';
import type { Principal } from '../auth/index.js';
import {
  FeedbackView,
  REPORT_LOOKUP,
  type TaskResultView,
  type TaskView,
} from './api/task.views.js';
import type { Task } from './entities/task.entity.js';
import { newestSuccessors } from './successors.js';
import { taskUrl } from './task-events.js';
import { isTerminal } from './task-state-machine.js';

function artifactOf({ projectId, id, artifactSha256 }: Task): ArtifactRef | undefined {
  return artifactSha256 === null ? undefined : { projectId, taskId: id, sha256: artifactSha256 };
}

/** Tasks and their reports as one caller may see them now. A page's reports are read together. */
@Injectable()
export class TaskPresenter {
  constructor(
    private readonly db: Database,
    private readonly reports: ReportReader,
  ) {}

  async view(caller: Principal, task: Task): Promise<TaskView> {
    return (await this.viewFactory(caller, [task]))(task);
  }

  async page(caller: Principal, { items, nextCursor }: Page<Task>): Promise<Page<TaskView>> {
    return { items: items.map(await this.viewFactory(caller, items)), nextCursor };
  }

  async report(caller: Principal, task: Task): Promise<AvailableReport> {
    const lookup = (await this.lookups(caller, [task])).get(task.id);
    if (lookup?.state === 'available') return lookup;
    if (lookup) throw unavailable(lookup.state);
    const advice = isTerminal(task.status) ? 'Ask again with a new key.' : 'Wait for it to end.';
    throw Problem.notFound(
      'REPORT_NOT_FOUND',
      `The task is ${task.status} and has no report. ${advice}`,
    );
  }

  private async viewFactory(caller: Principal, tasks: Task[]): Promise<(task: Task) => TaskView> {
    const lookups = await this.lookups(caller, tasks);
    const successors = await newestSuccessors(this.db, caller, tasks);
    return (task) => viewOf(task, lookups.get(task.id), successors.get(task.id));
  }

  private lookups(caller: Principal, tasks: Task[]): Promise<Map<string, ReportLookup>> {
    return this.reports.read(
      caller,
      tasks.flatMap((task) => artifactOf(task) ?? []),
    );
  }
}

function viewOf(task: Task, lookup: ReportLookup | undefined, successorId?: string): TaskView {
  const { id, request, terminalCode, errorMessage } = task;
  return {
    taskId: id,
    question: request.question,
    format: request.output.format,
    subject: task.subject,
    status: task.status,
    version: task.version,
    attempt: task.attempt,
    stage: task.stage,
    progress: { completedSteps: task.completedSteps, maximumSteps: request.limits.maxSteps },
    eventsUrl: `${taskUrl(id)}/events`,
    resultUrl: taskUrl(id),
    runId: task.runId,
    releaseId: task.releaseId,
    policyBundleId: task.policyBundleId,
    corpusVersion: task.corpusVersion,
    corpora: task.corpora,
    supersedes: request.supersedes,
    supersededBy: successorId ?? null,
    followUpTo: request.followUpTo ?? null,
    terminalCode,
    result: resultOf(task, lookup),
    error: terminalCode && errorMessage ? { code: terminalCode, message: errorMessage } : null,
    feedback: task.feedback && FeedbackView.of(task.feedback),
    createdAt: task.createdAt,
    updatedAt: task.updatedAt,
    [REPORT_LOOKUP]: lookup,
  };
}

function resultOf(
  { id, artifactSha256: sha256, artifactBytes: bytes }: Task,
  lookup: ReportLookup | undefined,
): TaskResultView | null {
  if (!lookup || sha256 === null || bytes === null) return null;
  return {
    ...(lookup.state === 'available' && {
      answer: lookup.report.answer,
      confidenceLevel: confidenceLevelOf(lookup.report),
    }),
    availability: lookup.state,
    ...(lookup.state === 'available' && lookup.source === 'vault' && { degraded: true }),
    reportUrl: `${taskUrl(id)}/report`,
    artifact: { uri: `urn:footnote:artifact:sha256:${sha256}`, sha256, bytes },
  };
}
