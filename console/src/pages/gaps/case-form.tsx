import { useState } from 'preact/hooks';
import { execute } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { Field } from '../../ui/field';
import { Failure, Notice } from '../../ui/notices';
import { submitHandler } from '../../ui/submit-handler';
import { ADD_CASE } from './gaps.query';
import { t } from './texts';

interface Props {
  scope: string;
  taskId: string;
  /** A helpful answer becomes the case's expected answer. Otherwise the form asks for one. */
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

  const showsExpectedField = expected !== null;
  const submit = () => (wasHelpful || showsExpectedField ? add.run() : setExpected(''));
  return (
    <form class="stack" onSubmit={submitHandler(submit)}>
      {showsExpectedField && (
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
          {showsExpectedField ? t.add : t.addCase}
        </button>
      </div>
    </form>
  );
}
