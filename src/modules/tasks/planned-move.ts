import type { Envelope } from '../outbox/index.js';
import type { RunRecord } from './entities/run.entity.js';
import type { Task } from './entities/task.entity.js';
import { eventOf, messagesFor } from './task-news.js';
import { advance, type Move, TRANSITIONS } from './task-state-machine.js';

/** All that one move writes, worked out before its transaction begins. */
export interface PlannedMove {
  task: Task;
  next: Task;
  code: string | null;
  event: ReturnType<typeof eventOf>;
  messages: Envelope[];
  /** Of the run that the move ends. */
  record?: RunRecord;
}

export function planMove(task: Task, move: Move, record?: RunRecord): PlannedMove {
  const next = advance(task, move);
  const code = 'code' in move ? move.code : next.terminalCode;
  const event = eventOf(next, TRANSITIONS[move.kind].event, code);
  const messages = messagesFor(next, move.kind === 'requeue' ? { delayMs: move.delayMs } : {});
  return { task, next, code, event, messages, record };
}

/** The columns that a move can change. */
export function stateOf(task: Task): Partial<Task> {
  return {
    id: task.id,
    status: task.status,
    stage: task.stage,
    version: task.version,
    attempt: task.attempt,
    failedAttempts: task.failedAttempts,
    lostLeases: task.lostLeases,
    completedSteps: task.completedSteps,
    cancelRequested: task.cancelRequested,
    runId: task.runId,
    releaseId: task.releaseId,
    policyBundleId: task.policyBundleId,
    terminalCode: task.terminalCode,
    errorMessage: task.errorMessage,
    artifactSha256: task.artifactSha256,
    artifactBytes: task.artifactBytes,
  };
}
