import { TASK_STATUSES } from '../../ui/task-status';
import { useRemembered } from '../../use-remembered';
import { StaleList, TaskList } from './task-lists';

export function HistoryPage() {
  const [filter, setFilter] = useRemembered<string>('filter', '');
  return (
    <div class="stack">
      <header class="row spread">
        <h1>History</h1>
        <select
          aria-label="Show"
          value={filter}
          onChange={(event) => setFilter(event.currentTarget.value)}
        >
          <option value="">All questions</option>
          <option value="stale">Stale answers</option>
          {Object.entries(TASK_STATUSES).map(([status, label]) => (
            <option key={status} value={status}>
              {label?.[0]}
            </option>
          ))}
        </select>
      </header>
      {filter === 'stale' ? <StaleList /> : <TaskList status={filter || null} />}
    </div>
  );
}
