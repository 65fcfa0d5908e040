import { execute, graphql } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { useRole } from '../../caller';
import { link } from '../../route';
import { Failure, Notice } from '../../ui/notices';
import type { Task } from './task.query';
import { t } from './texts';

const CANCEL = graphql(`
  mutation Cancel($taskId: ID!) {
    cancelResearchTask(taskId: $taskId) {
      status
    }
  }
`);

const STEPS = [
  { label: t.steps.queued, stages: ['queued'] },
  { label: t.steps.searching, stages: ['retrieving'] },
  { label: t.steps.planning, stages: ['planning', 'running-tool'] },
  { label: t.steps.checking, stages: ['validating-citations'] },
  { label: t.steps.writing, stages: ['writing-artifact', 'done'] },
];

export function Progress({ taskId, status, stage, attempt }: Task) {
  const cancel = useAction(() => execute(CANCEL, { taskId }));
  const reviews = useRole('reviewer');
  const current = STEPS.findIndex(({ stages }) => stages.includes(stage));
  return (
    <>
      {status === 'needs_human' ? (
        <Notice tone="warn">
          {t.waitsForReviewer} {reviews && <a href={link('handoffs')}>{t.decide}</a>}
        </Notice>
      ) : (
        <ol class="stages" aria-label={t.stages}>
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
          {t.cancel}
        </button>
        {attempt > 1 && <span class="muted small">{t.attempt(attempt)}</span>}
      </p>
    </>
  );
}
