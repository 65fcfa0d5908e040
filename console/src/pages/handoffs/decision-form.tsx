import { useState } from 'preact/hooks';
import { execute, graphql } from '../../api/graphql';
import { ApiError } from '../../api/http';
import { useAction } from '../../api/use-action';
import { Field } from '../../ui/field';
import { Failure } from '../../ui/notices';
import { useDraft } from '../../use-stored';
import type { Handoff } from './handoffs.query';
import { t } from './texts';

const DECIDE = graphql(`
  mutation Decide($handoffId: ID!, $input: DecideHandoffInput!) {
    decideHandoff(handoffId: $handoffId, input: $input) {
      status
      decision
      decidedBy
      comment
    }
  }
`);

const MAX_COMMENT = 1000;
const STYLES: Partial<Record<string, string>> = { approve_recovery: 'primary', reject: 'danger' };

export interface Settled {
  handoff: Handoff;
  /** False if the handoff had been settled or changed since it was read. */
  recorded: boolean;
}

interface Props {
  handoff: Handoff;
  disabled: boolean;
  onSettled: (settled: Settled) => void;
}

export function DecisionForm({ handoff, disabled, onSettled }: Props) {
  const { handoffId, stateVersion, allowedDecisions, reasonCode } = handoff;
  const [comment, setComment] = useDraft(handoffId);
  const [effectOutcome, setEffectOutcome] = useState<string>();
  const needsOutcome = reasonCode === 'UNKNOWN_EFFECT';
  const decide = useAction(async (decision: string) => {
    if (needsOutcome && decision === 'approve_recovery' && !effectOutcome) {
      throw new Error(t.outcomeFirst);
    }
    const input = {
      decision,
      effectOutcome,
      comment: comment.trim() || null,
      shareComment: decision === 'reject',
      expectedVersion: stateVersion,
    };
    try {
      const { decideHandoff } = await execute(DECIDE, { handoffId, input });
      setComment('');
      onSettled({ handoff: { ...handoff, ...decideHandoff }, recorded: true });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      onSettled({ handoff, recorded: false });
    }
  });
  const searches = allowedDecisions.includes('request_more_evidence');

  return (
    <>
      {needsOutcome && (
        <fieldset class="row">
          <legend>{t.whatBecame}</legend>
          {Object.entries(t.outcomes).map(([outcome, label]) => (
            <label key={outcome} class="choice chip">
              <input type="radio" name={handoffId} onChange={() => setEffectOutcome(outcome)} />
              {label}
            </label>
          ))}
        </fieldset>
      )}
      <Field label={t.comment} hint={`${t.sharedOnReject} ${searches ? t.searchedFor : ''}`}>
        <input
          maxLength={MAX_COMMENT}
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
      </Field>
      <div class="row">
        {Object.entries(t.decisions)
          .filter(([decision]) => allowedDecisions.includes(decision))
          .map(([decision, label]) => (
            <button
              key={decision}
              class={STYLES[decision]}
              disabled={disabled || decide.busy}
              onClick={({ detail: clicks }) => {
                if (clicks < 2) decide.run(decision);
              }}
            >
              {label}
            </button>
          ))}
      </div>
      <Failure error={decide.error} />
    </>
  );
}
