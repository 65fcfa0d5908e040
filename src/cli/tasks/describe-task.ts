import { fields } from '../output/index.js';
import type { Task } from '../../client/index.js';

export function describeTask(task: Task): string {
  return fields({
    Task: task.taskId,
    Question: task.question,
    Scopes: task.corpora.map(({ scope }) => scope),
    Status: task.status === 'running' ? `running (${task.stage})` : task.status,
    Outcome: task.terminalCode,
    Error: task.error?.message,
    Version: task.version,
    Attempt: task.attempt,
    Created: task.createdAt,
    'Asks again': task.supersedes,
    'Asked again as': task.supersededBy,
    Rating: task.feedback?.rating,
    Comment: task.feedback?.comment,
    Release: task.releaseId,
    Report: task.result?.availability,
    'Report SHA-256': task.result?.artifact.sha256,
  });
}

export function explainMissingReport({ taskId, status, result, error }: Task): string {
  if (result) return `The report of task ${taskId} is ${result.availability}. Ask again.`;
  if (status === 'needs_human') {
    return `The task is waiting for a reviewer. Look again with: footnote task show ${taskId}`;
  }
  const cause = error ? `: ${error.message} (${error.code})` : '.';
  return `Task ${taskId} ${status === 'failed' ? 'failed' : `is ${status}`}${cause}`;
}

const ACTIVITIES: Partial<Record<string, string>> = {
  submitting: 'Asking',
  queued: 'Waiting for a worker',
  retrieving: 'Searching the documents',
  planning: 'Drafting the answer',
  'running-tool': 'Running a tool',
  'validating-citations': 'Checking the citations',
  'writing-artifact': 'Storing the report',
};

export function describeStage(stage: string): string {
  return `${ACTIVITIES[stage] ?? stage}…`;
}
