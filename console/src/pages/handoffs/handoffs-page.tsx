import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { usePages } from '../../api/use-pages';
import { Notice } from '../../ui/notices';
import { PageHeader } from '../../ui/page-header';
import { PagedList } from '../../ui/paged-list';
import { Select } from '../../ui/select';
import { useHistoryState } from '../../use-history-state';
import { DecisionForm, type Settled } from './decision-form';
import { HandoffFacts } from './handoff-facts';
import { HANDOFFS } from './handoffs.query';
import { t } from './texts';

const REFRESH_MS = 10_000;
/**
 * Decisions are disabled for this long after the cards move, so that no click hits the wrong one.
 */
const SETTLING_MS = 1000;

export function HandoffsPage() {
  const [status, setStatus] = useHistoryState<string>('status', 'open');
  return (
    <div class="stack">
      <PageHeader title={t.title} intro={t.intro}>
        <Select label={t.show} options={t.statuses} value={status} onChange={setStatus} />
      </PageHeader>
      <HandoffList key={status} status={status} />
    </div>
  );
}

/** A card that is decided keeps its place, so that the next one never slides under the pointer. */
function HandoffList({ status }: { status: string }) {
  const pages = usePages(HANDOFFS, { status }, REFRESH_MS);
  const [settled, setSettled] = useState<Settled[]>([]);
  const outcomeOf = (id: string) => settled.find(({ handoff }) => handoff.handoffId === id);
  const items = [
    ...(pages.data?.page.items ?? []).filter(({ handoffId }) => !outcomeOf(handoffId)),
    ...settled.map(({ handoff }) => handoff),
  ].sort(
    (a, b) => b.createdAt.localeCompare(a.createdAt) || b.handoffId.localeCompare(a.handoffId),
  );
  const moved = useJustChanged(items.map(({ handoffId }) => handoffId).join());
  const clearingSettled = (goToPage?: () => void) =>
    goToPage &&
    (() => {
      setSettled([]);
      goToPage();
    });
  const shown = {
    ...pages,
    data: pages.data && { page: { items } },
    previous: clearingSettled(pages.previous),
    next: clearingSettled(pages.next),
  };

  return (
    <PagedList pages={shown} empty={status === 'open' ? t.noneWaiting : t.none}>
      {(handoff) => {
        const outcome = outcomeOf(handoff.handoffId);
        return (
          <li key={handoff.handoffId} class="padded stack">
            <HandoffFacts handoff={handoff} />
            {outcome && <Outcome {...outcome} />}
            {!outcome && handoff.allowedDecisions.length > 0 && (
              <DecisionForm
                handoff={handoff}
                disabled={moved}
                onSettled={(one) => setSettled((earlier) => [...earlier, one])}
              />
            )}
          </li>
        );
      }}
    </PagedList>
  );
}

/** It takes the focus from the button that it replaces. */
function Outcome({ recorded }: Settled) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  return (
    <div ref={box} tabIndex={-1}>
      <Notice tone={recorded ? 'good' : 'bad'}>{recorded ? t.recorded : t.tooLate}</Notice>
    </div>
  );
}

/** True for a moment after a list that was on show has changed. */
function useJustChanged(list: string): boolean {
  const [steady, setSteady] = useState(list);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSteady(list), steady ? SETTLING_MS : 0);
    return () => clearTimeout(timer);
  }, [list]);
  return steady !== '' && steady !== list;
}
