import type { VariablesOf } from 'gql.tada';
import { execute, graphql } from '../../api/graphql';
import { withRetries } from '../../api/http';
import { useAction } from '../../api/use-action';
import { useIdempotencyKey } from '../../api/use-idempotency-key';
import { navigate } from '../../route';
import { t } from './texts';
import { MAX_SCOPES } from './use-chosen-scopes';

const ASK = graphql(`
  mutation Ask($input: CreateResearchTaskInput!, $idempotencyKey: String!) {
    createResearchTask(input: $input, idempotencyKey: $idempotencyKey) {
      taskId
    }
  }
`);

/** Makes the task, and goes to its page. */
export function useAsk(input: VariablesOf<typeof ASK>['input'], onAsked: () => void) {
  const idempotencyKey = useIdempotencyKey(input);
  return useAction(async () => {
    const scopes = input.corpusScope?.length;
    if (scopes === 0 || (scopes ?? 0) > MAX_SCOPES) throw new Error(t.chooseScopes(MAX_SCOPES));
    const reply = await withRetries(() => execute(ASK, { input, idempotencyKey }));
    onAsked();
    navigate('tasks', reply.createResearchTask.taskId);
  });
}
