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

interface TransitionRule {
  from: readonly TaskStatus[];
  to: TaskStatus;
  event: string;
  /** Without one, the stage is unchanged unless the transition names it. */
  stage?: Stage;
}

/** The state machine: every allowed transition, with the event that it emits. */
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
} as const satisfies Record<string, TransitionRule>;

export type TransitionKind = keyof typeof TRANSITIONS;
export type EventType = 'task.created' | (typeof TRANSITIONS)[TransitionKind]['event'];

export const EVENT_TYPES: EventType[] = [
  'task.created',
  ...new Set(Object.values(TRANSITIONS).map(({ event }) => event)),
];

/** The fields of a task that transitions change. */
export interface TaskState {
  status: TaskStatus;
  stage: Stage;
  version: number;
  /** Runs begun. */
  attempt: number;
  /**
   * Runs that used up one of the policy's attempts. A run that ends in a shutdown or a handoff does
   * not count.
   */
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

export type Transition = { completedSteps?: number } & (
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
  kind: TransitionKind,
): boolean {
  const { from }: TransitionRule = TRANSITIONS[kind];
  return (
    from.includes(task.status) && (!task.cancelRequested || kind === 'cancel' || kind === 'wait')
  );
}

export function advance<Task extends TaskState>(task: Task, transition: Transition): Task {
  if (!allows(task, transition.kind))
    throw new Error(`A task that is ${task.status} cannot ${transition.kind}.`);
  const { to, stage }: TransitionRule = TRANSITIONS[transition.kind];
  return {
    ...task,
    status: to,
    stage: stage ?? task.stage,
    version: task.version + 1,
    completedSteps: transition.completedSteps ?? task.completedSteps,
    ...effectsOf(task, transition),
  };
}

function effectsOf(task: TaskState, transition: Transition): Partial<TaskState> {
  switch (transition.kind) {
    case 'claim': {
      const { runId, releaseId, policyBundleId } = transition;
      return { runId, releaseId, policyBundleId, attempt: task.attempt + 1 };
    }
    case 'progress':
      return { stage: transition.stage };
    case 'complete':
    case 'abstain':
      return {
        terminalCode:
          transition.kind === 'complete' ? 'GROUNDED_REPORT_VERIFIED' : 'NO_SUPPORTED_ANSWER',
        artifactSha256: transition.artifact.sha256,
        artifactBytes: transition.artifact.bytes,
      };
    case 'requeue':
      return {
        failedAttempts: task.failedAttempts + Number(transition.usesAttempt),
        lostLeases: task.lostLeases + Number(transition.code === LEASE_EXPIRED),
      };
    case 'fail':
      return { terminalCode: transition.code, errorMessage: transition.message };
    case 'requestCancel':
      return { cancelRequested: true };
    case 'cancel':
      return { cancelRequested: true, terminalCode: 'CANCELLED' };
    case 'wait':
    case 'resume':
      return {};
  }
}
