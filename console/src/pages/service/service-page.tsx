import { useQuery } from '../../api/use-query';
import { Notice, Pending } from '../../ui/notices';
import { inWords } from '../../ui/wording';
import { useRemembered } from '../../use-remembered';
import { BacklogCard, BudgetCard, LatencyCard, PhasesCard } from './cards';
import { SERVICE } from './service.query';

const REFRESH_MS = 15_000;

export function ServicePage() {
  const [period, setPeriod] = useRemembered<string>('period', 'hour');
  const query = useQuery(SERVICE, { period }, REFRESH_MS);
  const service = query.data;
  return (
    <div class="stack">
      <header class="row spread">
        <h1>Service</h1>
        <select
          aria-label="Period"
          value={period}
          onChange={(event) => setPeriod(event.currentTarget.value)}
        >
          {['hour', 'day', 'week', 'month'].map((name) => (
            <option key={name} value={name}>
              Last {name}
            </option>
          ))}
        </select>
      </header>
      <Pending query={query} />
      {service?.errorBudget.frozen && (
        <Notice tone="bad">
          <strong>Releases are frozen.</strong>{' '}
          {service.errorBudget.reasons.map(inWords).join('. ')}.
        </Notice>
      )}
      {service && (
        <div class="charts">
          <BudgetCard {...service} />
          <BacklogCard {...service} />
          <LatencyCard {...service} />
          <PhasesCard {...service} />
        </div>
      )}
    </div>
  );
}
