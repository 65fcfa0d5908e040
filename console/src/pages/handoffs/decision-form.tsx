import { useState } from 'preact/hooks';
import { execute, graphql } from '../../api/graphql';
import { ApiError } from '../../api/http';
import { useAction } from '../../api/use-action';
import { Failure } from '../../ui/notices';
import type { Handoff } from './handoffs.query';

const DECIDE = graphql(`
  mutation Decide($handoffId: ID!, $input: DecideHandoffInput!) {
    decideHandoff(handoffId: $handoffId, input: $input) {
      status
    }
  }
`);

const DECISIONS = {
  approve_recovery: 'Approve',
  request_more_evidence: 'Search again',
  reject: 'Reject',
  cancel: 'Cancel the task',
};

const OUTCOMES = { happened: 'It took effect', did_not_happen: 'It did not take effect' };

interface Props {
  handoff: Handoff;
  /** Not `recorded` if the handoff had been settled or changed since it was read. */
  onDecided: (recorded: boolean) => void;
}

export function DecisionForm({ handoff, onDecided }: Props) {
  const { handoffId, stateVersion, allowedDecisions, reasonCode } = handoff;
  const [comment, setComment] = useState('');
  const [effectOutcome, setEffectOutcome] = useState<string>();
  const needsOutcome = reasonCode === 'UNKNOWN_EFFECT';
  const decide = useAction(async (decision: string) => {
    if (needsOutcome && decision === 'approve_recovery' && !effectOutcome) {
      throw new Error('First say whether the call took effect.');
    }
    const input = {
      decision,
      effectOutcome,
      comment: comment.trim() || null,
      expectedVersion: stateVersion,
    };
    try {
      await execute(DECIDE, { handoffId, input });
      onDecided(true);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      onDecided(false);
    }
  });

  return (
    <>
      {needsOutcome && (
        <fieldset class="row">
          <legend>What became of the call?</legend>
          {Object.entries(OUTCOMES).map(([outcome, label]) => (
            <label key={outcome} class="choice chip">
              <input type="radio" name={handoffId} onChange={() => setEffectOutcome(outcome)} />
              {label}
            </label>
          ))}
        </fieldset>
      )}
      <input
        aria-label="Comment"
        placeholder={
          allowedDecisions.includes('request_more_evidence')
            ? 'Comment, or words to search for'
            : 'Comment'
        }
        value={comment}
        onInput={(event) => setComment(event.currentTarget.value)}
      />
      <Failure error={decide.error} />
      <div class="row">
        {Object.entries(DECISIONS)
          .filter(([decision]) => allowedDecisions.includes(decision))
          .map(([decision, label]) => (
            <button
              key={decision}
              class={decision === 'approve_recovery' ? 'primary' : ''}
              disabled={decide.busy}
              onClick={() => decide.run(decision)}
            >
              {label}
            </button>
          ))}
      </div>
    </>
  );
}
