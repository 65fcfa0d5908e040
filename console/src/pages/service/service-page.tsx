import { useQuery } from '../../api/use-query';
import { textFor } from '../../language';
import { Notice, Pending } from '../../ui/notices';
import { PageHeader } from '../../ui/page-header';
import { Select } from '../../ui/select';
import { useHistoryState } from '../../use-history-state';
import { BacklogCard, BudgetCard, BudgetHistoryCard, LatencyCard, PhasesCard } from './cards';
import { SERVICE } from './service.query';
import { t } from './texts';

const REFRESH_MS = 15_000;

export function ServicePage() {
  const [period, setPeriod] = useHistoryState<string>('period', 'hour');
  const query = useQuery(SERVICE, { period }, REFRESH_MS);
  const service = query.data;
  return (
    <div class="stack">
      <PageHeader title={t.title} intro={t.intro}>
        <Select label={t.period} options={t.periods} value={period} onChange={setPeriod} />
      </PageHeader>
      <Pending query={query} />
      {service?.errorBudget.frozen && (
        <Notice tone="bad">
          <strong>{t.frozen}</strong>{' '}
          {service.errorBudget.reasons.map((code) => textFor(t.freezes, code) ?? code).join(' ')}
        </Notice>
      )}
      {service && (
        <div class="charts">
          <BudgetCard {...service} sli="actionable" />
          <BudgetCard {...service} sli="autonomous" />
          <BacklogCard {...service} />
          <LatencyCard {...service} />
          <BudgetHistoryCard {...service} />
          <PhasesCard {...service} />
        </div>
      )}
    </div>
  );
}
