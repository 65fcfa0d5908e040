import { execute, graphql } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { useRole } from '../../caller';
import { link } from '../../route';
import { Failure, Notice } from '../../ui/notices';
import type { Task } from './task.query';

const CANCEL = graphql(`
  mutation Cancel($taskId: ID!) {
    cancelResearchTask(taskId: $taskId) {
      status
    }
  }
`);

const STEPS = [
  { label: 'Waiting for a worker', stages: ['queued'] },
  { label: 'Searching the documents', stages: ['retrieving'] },
  { label: 'Working out the answer', stages: ['planning', 'running-tool'] },
  { label: 'Checking each citation', stages: ['validating-citations'] },
  { label: 'Writing the report', stages: ['writing-artifact', 'done'] },
];

export function Progress({ taskId, status, stage, attempt }: Task) {
  const cancel = useAction(() => execute(CANCEL, { taskId }));
  const reviews = useRole('reviewer');
  const current = STEPS.findIndex(({ stages }) => stages.includes(stage));
  return (
    <>
      {status === 'needs_human' ? (
        <Notice tone="warn">
          This task waits for a reviewer’s decision.{' '}
          {reviews && <a href={link('handoffs')}>Decide it</a>}
        </Notice>
      ) : (
        <ol class="stages" aria-label="Stages">
          {STEPS.map(({ label }, index) => (
            <li
              key={label}
              class={index < current ? 'passed' : ''}
              aria-current={index === current && 'step'}
            >
              {label}
            </li>
          ))}
        </ol>
      )}
      <Failure error={cancel.error} />
      <p class="row">
        <button disabled={cancel.busy || status === 'cancelling'} onClick={() => cancel.run()}>
          Cancel
        </button>
        {attempt > 1 && <span class="muted small">Attempt {attempt}</span>}
      </p>
    </>
  );
}
