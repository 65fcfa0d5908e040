import type { Envelope } from '../outbox/index.js';
import type { RunRecord } from './entities/run.entity.js';
import type { Task } from './entities/task.entity.js';
import { eventOf, messagesFor } from './task-events.js';
import { advance, type Transition, TRANSITIONS } from './task-state-machine.js';

/** Everything that one transition writes, computed before its transaction begins. */
export interface PlannedTransition {
  task: Task;
  next: Task;
  code: string | null;
  event: ReturnType<typeof eventOf>;
  messages: Envelope[];
  /** The record of the run that this transition ends. */
  record?: RunRecord;
}

export function planTransition(
  task: Task,
  transition: Transition,
  record?: RunRecord,
): PlannedTransition {
  const next = advance(task, transition);
  const code = 'code' in transition ? transition.code : next.terminalCode;
  const event = eventOf(next, TRANSITIONS[transition.kind].event, code);
  const messages = messagesFor(
    next,
    transition.kind === 'requeue' ? { delayMs: transition.delayMs } : {},
  );
  return { task, next, code, event, messages, record };
}

/** The columns that a transition can change. */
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
