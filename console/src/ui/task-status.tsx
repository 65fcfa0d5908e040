import { CodeBadge, type Labels } from './badge';

export const TASK_STATUSES: Labels = {
  completed: ['Answered', 'good'],
  no_answer: ['No answer', 'plain'],
  needs_human: ['Needs a person', 'warn'],
  queued: ['Queued', 'plain'],
  running: ['Running', 'plain'],
  failed: ['Failed', 'bad'],
  cancelling: ['Cancelling', 'plain'],
  cancelled: ['Cancelled', 'plain'],
};

export function TaskStatus({ status }: { status: string }) {
  return <CodeBadge code={status} labels={TASK_STATUSES} />;
}
