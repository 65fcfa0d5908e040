import { PageHeader } from '../../ui/page-header';
import { SearchBox } from '../../ui/search-box';
import { Select } from '../../ui/select';
import { TASK_STATUS_NAMES } from '../../ui/task-status';
import { useHistoryState } from '../../use-history-state';
import { StaleList, TaskList } from './task-lists';
import { t } from './texts';

const FILTERS = { '': t.all, stale: t.staleAnswers, checks: t.checks, ...TASK_STATUS_NAMES };

export function HistoryPage() {
  const [filter, setFilter] = useHistoryState<string>('filter', '');
  const [search, setSearch] = useHistoryState<string>('search', '');
  return (
    <div class="stack">
      <PageHeader title={t.title} intro={t.intro}>
        {filter !== 'stale' && <SearchBox label={t.search} value={search} onSearch={setSearch} />}
        <Select label={t.show} options={FILTERS} value={filter} onChange={setFilter} />
      </PageHeader>
      {filter === 'stale' ? <StaleList /> : <TaskList {...queryFilterOf(filter)} search={search} />}
    </div>
  );
}

/** A statement that was checked is neither an answered question nor an unanswered one. */
function queryFilterOf(filter: string) {
  if (filter === 'checks') return { format: 'claim-check-v1' };
  const ofQuestions = ['completed', 'no_answer'].includes(filter);
  return { status: filter || undefined, format: ofQuestions ? 'grounded-report-v1' : undefined };
}
