import { useState } from 'preact/hooks';
import { usePages } from '../../api/use-pages';
import { Notice } from '../../ui/notices';
import { PagedList } from '../../ui/paged-list';
import { Select } from '../../ui/select';
import { useHistoryState } from '../../use-history-state';
import { CsvButton } from './csv-button';
import { GapEntry } from './gap-entry';
import './gaps.css';
import { GAPS } from './gaps.query';
import { RatedAnswers } from './question-lists';
import { ScopePage } from './scope-page';
import { t } from './texts';

const REFRESH_MS = 5000;

type View = keyof typeof t.views;

export function GapsPage({ id }: { id?: string }) {
  const [view, setView] = useHistoryState<View>('view', 'open');
  const filters = (
    <Select label={t.show} options={t.views} value={view} onChange={(it) => setView(it as View)} />
  );
  return (
    <ScopePage path="gaps" scope={id} title={t.title} intro={t.intro} filters={filters}>
      {(scope) =>
        view === 'helpful' || view === 'unhelpful' ? (
          <RatedAnswers key={`${scope} ${view}`} scope={scope} rating={view} />
        ) : (
          <GapList key={`${scope} ${view}`} scope={scope} status={view} />
        )
      }
    </ScopePage>
  );
}

function GapList({ scope, status }: { scope: string; status: keyof typeof t.empty }) {
  const pages = usePages(GAPS, { scope, status }, REFRESH_MS);
  // The list keeps the message, since the gap that it is about is removed.
  const [outcome, setOutcome] = useState<string>();
  function done(message: string) {
    setOutcome(message);
    pages.reload();
  }
  return (
    <>
      {outcome && (
        <div class="in-sight">
          <Notice tone="good">{outcome}</Notice>
        </div>
      )}
      <PagedList pages={pages} empty={t.empty[status]}>
        {(gap) => <GapEntry key={gap.gapId} scope={scope} gap={gap} onDone={done} />}
      </PagedList>
      {status === 'open' && Boolean(pages.data?.page.items.length) && (
        <div class="row">
          <CsvButton scope={scope} table="gaps" />
        </div>
      )}
    </>
  );
}
