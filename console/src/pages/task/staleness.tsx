import { execute, graphql } from '../../api/graphql';
import { withRetries } from '../../api/http';
import { useAction } from '../../api/use-action';
import { useIdempotencyKey } from '../../api/use-idempotency-key';
import { go } from '../../route';
import { Failure, Notice } from '../../ui/notices';
import type { Freshness } from './task.query';

const RENEW = graphql(`
  mutation Renew($taskId: ID!, $idempotencyKey: String!) {
    renewResearchTask(taskId: $taskId, idempotencyKey: $idempotencyKey) {
      taskId
    }
  }
`);

export function Staleness({ taskId, freshness }: { taskId: string; freshness: Freshness }) {
  const idempotencyKey = useIdempotencyKey(taskId);
  const renew = useAction(async () => {
    const reply = await withRetries(() => execute(RENEW, { taskId, idempotencyKey }));
    go('tasks', reply.renewResearchTask.taskId);
  });
  const outdated = freshness.citations.filter(({ state }) =>
    ['changed', 'removed'].includes(state),
  );
  return (
    <Notice tone="warn">
      <div class="stack">
        <strong>This answer is stale: its sources have changed.</strong>
        {outdated.map(({ before, after }, index) => (
          <dl key={index} class="facts">
            <dt>Was</dt>
            <dd>
              <del>{before.quote}</del>
            </dd>
            <dt>Now</dt>
            <dd>{after ? <ins>{after.quote}</ins> : 'The passage is gone.'}</dd>
          </dl>
        ))}
        <Failure error={renew.error} />
        <p>
          <button disabled={renew.busy} onClick={() => renew.run()}>
            Ask again
          </button>
        </p>
      </div>
    </Notice>
  );
}
