import { useState } from 'preact/hooks';
import { usePages } from '../../api/use-pages';
import { Notice } from '../../ui/notices';
import { PagedList } from '../../ui/paged-list';
import { DecisionForm } from './decision-form';
import { HandoffFacts } from './handoff-facts';
import { HANDOFFS } from './handoffs.query';

const REFRESH_MS = 10_000;

export function HandoffsPage() {
  const [status, setStatus] = useState('open');
  const [decided, setDecided] = useState<string>();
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
      {decided && <Notice tone="good">Your decision on “{decided}” is recorded.</Notice>}
      <PagedList pages={pages} empty={empty}>
        {(handoff) => (
          <li key={handoff.handoffId} class="padded stack">
            <HandoffFacts handoff={handoff} />
            {handoff.allowedDecisions.length > 0 && (
              <DecisionForm
                handoff={handoff}
                onDecided={() => {
                  setDecided(handoff.userGoal);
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
