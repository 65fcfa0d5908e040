import { Injectable } from '@nestjs/common';
import { confidenceLevelOf } from '../../common/answers/index.js';
import type { Page } from '../../common/api/index.js';
import { Database } from '../../common/database/index.js';
import { Problem } from '../../common/problem.js';
import {
  type ArtifactRef,
  type AvailableReport,
  type Reading,
  ReportReader,
  unavailable,
} from '../artifacts/index.js';
import type { Principal } from '../auth/index.js';
import { FeedbackView, READING, type TaskResultView, type TaskView } from './api/task.views.js';
import type { Task } from './entities/task.entity.js';
import { newestRenewals } from './renewals.js';
import { taskUrl } from './task-news.js';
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
    return (await this.viewer(caller, [task]))(task);
  }

  async page(caller: Principal, { items, nextCursor }: Page<Task>): Promise<Page<TaskView>> {
    return { items: items.map(await this.viewer(caller, items)), nextCursor };
  }

  async report(caller: Principal, task: Task): Promise<AvailableReport> {
    const reading = (await this.readings(caller, [task])).get(task.id);
    if (reading?.state === 'available') return reading;
    if (reading) throw unavailable(reading.state);
    const advice = isTerminal(task.status) ? 'Ask again with a new key.' : 'Wait for it to end.';
    throw Problem.notFound(
      'REPORT_NOT_FOUND',
      `The task is ${task.status} and has no report. ${advice}`,
    );
  }

  private async viewer(caller: Principal, tasks: Task[]): Promise<(task: Task) => TaskView> {
    const readings = await this.readings(caller, tasks);
    const renewals = await newestRenewals(this.db, caller, tasks);
    return (task) => viewOf(task, readings.get(task.id), renewals.get(task.id));
  }

  private readings(caller: Principal, tasks: Task[]): Promise<Map<string, Reading>> {
    return this.reports.read(
      caller,
      tasks.flatMap((task) => artifactOf(task) ?? []),
    );
  }
}

function viewOf(task: Task, reading: Reading | undefined, renewalId?: string): TaskView {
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
    supersededBy: renewalId ?? null,
    followUpTo: request.followUpTo ?? null,
    terminalCode,
    result: resultOf(task, reading),
    error: terminalCode && errorMessage ? { code: terminalCode, message: errorMessage } : null,
    feedback: task.feedback && FeedbackView.of(task.feedback),
    createdAt: task.createdAt,
    updatedAt: task.updatedAt,
    [READING]: reading,
  };
}

function resultOf(
  { id, artifactSha256: sha256, artifactBytes: bytes }: Task,
  reading: Reading | undefined,
): TaskResultView | null {
  if (!reading || sha256 === null || bytes === null) return null;
  return {
    ...(reading.state === 'available' && {
      answer: reading.report.answer,
      confidenceLevel: confidenceLevelOf(reading.report),
    }),
    availability: reading.state,
    ...(reading.state === 'available' && reading.source === 'vault' && { degraded: true }),
    reportUrl: `${taskUrl(id)}/report`,
    artifact: { uri: `urn:footnote:artifact:sha256:${sha256}`, sha256, bytes },
  };
}
