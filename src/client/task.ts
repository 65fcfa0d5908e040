import type { components } from './openapi.generated.js';

export type Question = components['schemas']['CreateResearchTaskInput'];
export type Task = components['schemas']['ResearchTask'];
export type Report = components['schemas']['Report'];
export type Feedback = components['schemas']['Feedback'];
export type FeedbackInput = components['schemas']['FeedbackInput'];
export type TaskEvent = components['schemas']['TaskEvent'];

export interface Answer {
  task: Task;
  /** Null if the task failed, was cancelled or needs a person, or its report is withdrawn. */
  report: Report | null;
}

type State = Pick<Task, 'status'>;

export function hasEnded({ status }: State): boolean {
  return ['completed', 'no_answer', 'failed', 'cancelled'].includes(status);
}

/** Whether nothing more will happen unless a person acts. */
export function hasSettled(state: State): boolean {
  return hasEnded(state) || state.status === 'needs_human';
}
