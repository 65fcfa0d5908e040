import { execute, graphql } from '../../api/graphql';
import { withRetries } from '../../api/http';
import { useAction } from '../../api/use-action';
import { useIdempotencyKey } from '../../api/use-idempotency-key';
import { useCaller } from '../../caller';
import { navigate, link } from '../../route';
import { Failure, Notice } from '../../ui/notices';
import type { Task } from './task.query';
import { t } from './texts';

const RENEW = graphql(`
  mutation Renew($taskId: ID!, $idempotencyKey: String!) {
    renewResearchTask(taskId: $taskId, idempotencyKey: $idempotencyKey) {
      taskId
    }
  }
`);

export function Staleness({ taskId, subject, supersededBy, freshness }: Task) {
  const isOwn = useCaller().subject === subject;
  const idempotencyKey = useIdempotencyKey(taskId);
  const renew = useAction(async () => {
    const reply = await withRetries(() => execute(RENEW, { taskId, idempotencyKey }));
    navigate('tasks', reply.renewResearchTask.taskId);
  });
  const outdated = (freshness?.citations ?? []).filter(({ state }) =>
    ['changed', 'removed'].includes(state),
  );
  return (
    <Notice tone="warn">
      <div class="stack">
        <strong>{t.stale.heading}</strong>
        {outdated.map(({ before, after }, index) => (
          <dl key={index} class="facts">
            <dt>{t.stale.was}</dt>
            <dd>
              <del>{before.quote}</del>
            </dd>
            <dt>{t.stale.now}</dt>
            <dd>{after ? <ins>{after.quote}</ins> : t.stale.gone}</dd>
          </dl>
        ))}
        <Failure error={renew.error} />
        <p class="row">
          {supersededBy ? (
            <a href={link('tasks', supersededBy)}>{t.newerAnswer}</a>
          ) : (
            <button disabled={renew.busy} onClick={() => renew.run()}>
              {t.stale.askAgain}
            </button>
          )}
          {!isOwn && <span class="small">{t.stale.forYouOnly(subject)}</span>}
        </p>
      </div>
    </Notice>
  );
}
