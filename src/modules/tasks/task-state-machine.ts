export const STATUSES = [
  'queued',
  'running',
  'cancelling',
  'needs_human',
  'completed',
  'no_answer',
  'failed',
  'cancelled',
] as const;
export type TaskStatus = (typeof STATUSES)[number];

export const STAGES = [
  'queued',
  'retrieving',
  'planning',
  'running-tool',
  'validating-citations',
  'writing-artifact',
  'waiting',
  'done',
] as const;
export type Stage = (typeof STAGES)[number];

interface Transition {
  from: readonly TaskStatus[];
  to: TaskStatus;
  event: string;
  /** Left out, the stage stays, or the move names one. */
  stage?: Stage;
}

/** Every way in which a task can change. */
export const TRANSITIONS = {
  claim: { from: ['queued'], to: 'running', event: 'task.claimed', stage: 'retrieving' },
  progress: { from: ['running'], to: 'running', event: 'task.stage_changed' },
  complete: { from: ['running'], to: 'completed', event: 'task.completed', stage: 'done' },
  abstain: { from: ['running'], to: 'no_answer', event: 'task.no_answer', stage: 'done' },
  requeue: { from: ['running'], to: 'queued', event: 'task.requeued', stage: 'queued' },
  fail: { from: ['running', 'needs_human'], to: 'failed', event: 'task.failed', stage: 'done' },
  wait: {
    from: ['running', 'cancelling'],
    to: 'needs_human',
    event: 'task.needs_human',
    stage: 'waiting',
  },
  resume: { from: ['needs_human'], to: 'queued', event: 'task.requeued', stage: 'queued' },
  requestCancel: { from: ['running'], to: 'cancelling', event: 'task.cancelling' },
  cancel: {
    from: ['queued', 'cancelling', 'needs_human'],
    to: 'cancelled',
    event: 'task.cancelled',
    stage: 'done',
  },
} as const satisfies Record<string, Transition>;

export type MoveKind = keyof typeof TRANSITIONS;
export type EventType = 'task.created' | (typeof TRANSITIONS)[MoveKind]['event'];

export const EVENT_TYPES: EventType[] = [
  'task.created',
  ...new Set(Object.values(TRANSITIONS).map(({ event }) => event)),
];

/** The part of a task that moves change. */
export interface TaskState {
  status: TaskStatus;
  stage: Stage;
  version: number;
  /** Runs begun. */
  attempt: number;
  /** Runs that used up one of the policy's attempts. One handed back or to a person does not. */
  failedAttempts: number;
  lostLeases: number;
  completedSteps: number;
  cancelRequested: boolean;
  /** The current run, or the last. */
  runId: string | null;
  releaseId: string;
  policyBundleId: string;
  terminalCode: string | null;
  errorMessage: string | null;
  artifactSha256: string | null;
  artifactBytes: number | null;
}

export type Move = { completedSteps?: number } & (
  | { kind: 'claim'; runId: string; releaseId: string; policyBundleId: string }
  | { kind: 'progress'; stage: Stage }
  | { kind: 'complete' | 'abstain'; artifact: { sha256: string; bytes: number } }
  | { kind: 'requeue'; code: string; delayMs: number; usesAttempt: boolean }
  | { kind: 'fail'; code: string; message: string }
  | { kind: 'wait' | 'resume'; code: string }
  | { kind: 'requestCancel' | 'cancel' }
);

export const LEASE_EXPIRED = 'LEASE_EXPIRED';

export function isTerminal(status: TaskStatus): boolean {
  return (
    status === 'completed' ||
    status === 'no_answer' ||
    status === 'failed' ||
    status === 'cancelled'
  );
}

/** Nothing more happens unless a person acts. */
export function isSettled(status: TaskStatus): boolean {
  return isTerminal(status) || status === 'needs_human';
}

export function holdsLease(status: TaskStatus): boolean {
  return status === 'running' || status === 'cancelling';
}

export function allows(
  task: Pick<TaskState, 'status' | 'cancelRequested'>,
  kind: MoveKind,
): boolean {
  const { from }: Transition = TRANSITIONS[kind];
  return (
    from.includes(task.status) && (!task.cancelRequested || kind === 'cancel' || kind === 'wait')
  );
}

export function advance<Task extends TaskState>(task: Task, move: Move): Task {
  if (!allows(task, move.kind))
    throw new Error(`A task that is ${task.status} cannot ${move.kind}.`);
  const { to, stage }: Transition = TRANSITIONS[move.kind];
  return {
    ...task,
    status: to,
    stage: stage ?? task.stage,
    version: task.version + 1,
    completedSteps: move.completedSteps ?? task.completedSteps,
    ...effectsOf(task, move),
  };
}

function effectsOf(task: TaskState, move: Move): Partial<TaskState> {
  switch (move.kind) {
    case 'claim': {
      const { runId, releaseId, policyBundleId } = move;
      return { runId, releaseId, policyBundleId, attempt: task.attempt + 1 };
    }
    case 'progress':
      return { stage: move.stage };
    case 'complete':
    case 'abstain':
      return {
        terminalCode: move.kind === 'complete' ? 'GROUNDED_REPORT_VERIFIED' : 'NO_SUPPORTED_ANSWER',
        artifactSha256: move.artifact.sha256,
        artifactBytes: move.artifact.bytes,
      };
    case 'requeue':
      return {
        failedAttempts: task.failedAttempts + Number(move.usesAttempt),
        lostLeases: task.lostLeases + Number(move.code === LEASE_EXPIRED),
      };
    case 'fail':
      return { terminalCode: move.code, errorMessage: move.message };
    case 'requestCancel':
      return { cancelRequested: true };
    case 'cancel':
      return { cancelRequested: true, terminalCode: 'CANCELLED' };
    case 'wait':
    case 'resume':
      return {};
  }
}
