import { useState } from 'preact/hooks';
import { usePages } from '../../api/use-pages';
import { Notice } from '../../ui/notices';
import { PagedList } from '../../ui/paged-list';
import { useRemembered } from '../../use-remembered';
import { DecisionForm } from './decision-form';
import { HandoffFacts } from './handoff-facts';
import { HANDOFFS } from './handoffs.query';

const REFRESH_MS = 10_000;

export function HandoffsPage() {
  const [status, setStatus] = useRemembered<string>('status', 'open');
  const [decided, setDecided] = useState<{ question: string; recorded: boolean }>();
  const pages = usePages(HANDOFFS, { status }, REFRESH_MS);
  const empty = status === 'open' ? 'No task is waiting for a person.' : 'There are none.';
  return (
    <div class="stack">
      <header class="row spread">
        <h1>Handoffs</h1>
        <select
          aria-label="Show"
          value={status}
          onChange={(event) => setStatus(event.currentTarget.value)}
        >
          <option value="open">Waiting</option>
          <option value="decided">Decided</option>
          <option value="closed">Closed undecided</option>
        </select>
      </header>
      {decided &&
        (decided.recorded ? (
          <Notice tone="good">Your decision on “{decided.question}” is recorded.</Notice>
        ) : (
          <Notice tone="bad">
            Your decision on “{decided.question}” came too late: the handoff had already been
            decided or its task had moved on.
          </Notice>
        ))}
      <PagedList pages={pages} empty={empty}>
        {(handoff) => (
          <li key={handoff.handoffId} class="padded stack">
            <HandoffFacts handoff={handoff} />
            {handoff.allowedDecisions.length > 0 && (
              <DecisionForm
                handoff={handoff}
                onDecided={(recorded) => {
                  setDecided({ question: handoff.userGoal, recorded });
                  pages.reload();
                }}
              />
            )}
          </li>
        )}
      </PagedList>
    </div>
  );
}
