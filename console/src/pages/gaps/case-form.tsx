import { useState } from 'preact/hooks';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Field } from '../../ui/field';
import { Failure, Notice } from '../../ui/notices';
import { submitting } from '../../ui/submitting';
import { ADD_CASE } from './gaps.query';
import { t } from './texts';

interface Props {
  scope: string;
  taskId: string;
  /** A helpful answer is itself what the case expects. Any other needs the right one. */
  wasHelpful: boolean;
}

export function CaseForm({ scope, taskId, wasHelpful }: Props) {
  const [expected, setExpected] = useState<string | null>(null);
  const [outcome, setOutcome] = useState<string>();
  const add = useAction(async () => {
    const { addFeedbackCase: suite } = await execute(ADD_CASE, {
      scope,
      taskId,
      input: { expected },
    });
    setOutcome(t.added(suite.name ?? '', suite.cases));
  });
  if (outcome) return <Notice tone="good">{outcome}</Notice>;

  const isAsking = expected !== null;
  const submit = () => (wasHelpful || isAsking ? add.run() : setExpected(''));
  return (
    <form class="stack" onSubmit={submitting(submit)}>
      {isAsking && (
        <Field label={t.expected}>
          <input
            required
            maxLength={2000}
            dir="auto"
            value={expected}
            onInput={(event) => setExpected(event.currentTarget.value)}
          />
        </Field>
      )}
      <Failure error={add.error} />
      <div class="row">
        <button class="small" disabled={add.busy}>
          {isAsking ? t.add : t.addCase}
        </button>
      </div>
    </form>
  );
}
