import type { ComponentChildren } from 'preact';
import { duration, figure, percent } from '../../ui/formatting';
import { Chart } from './chart';
import type { Service } from './service.query';
import { t } from './texts';

const PHASES = Object.keys(t.phases) as (keyof typeof t.phases)[];

export function BudgetCard({ errorBudget, sli }: Service & { sli: keyof typeof t.budgets }) {
  const { remaining, budget, attained, target, burnRate1h } = errorBudget[sli];
  const { title, means } = t.budgets[sli];
  const headline =
    remaining < 0
      ? t.overspent(figure(-remaining))
      : budget === 0
        ? t.unspent
        : t.left(figure(remaining), figure(budget));
  return (
    <Card title={title} headline={headline} note={means}>
      <progress
        aria-label={t.badTasksLeft}
        value={remaining === budget ? 1 : Math.max(0, remaining) / (budget || 1)}
      />
      <dl class="figures">
        {Object.entries({
          [t.attained]: attained === null ? '–' : percent(attained),
          [t.target]: percent(target),
          [t.burnRate]: figure(burnRate1h),
        }).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function BudgetHistoryCard({ sloSeries }: Service) {
  return (
    <Card title={t.budgetOverTime}>
      <Chart
        points={sloSeries.points}
        format={figure}
        lines={{
          [t.badTasksLeft]: (point) => point.remaining,
          [t.budget]: (point) => point.budget,
        }}
      />
    </Card>
  );
}

export function BacklogCard({ sloReport: { backlog }, sloSeries }: Service) {
  return (
    <Card
      title={t.backlog}
      headline={t.queuedNow(figure(backlog.queued))}
      note={t.othersNow(figure(backlog.running), figure(backlog.needsHuman))}
    >
      <Chart
        points={sloSeries.points}
        format={figure}
        lines={{
          [t.queued]: (point) => point.backlog?.queued,
          [t.running]: (point) => point.backlog?.running,
          [t.withPerson]: (point) => point.backlog?.needsHuman,
        }}
      />
    </Card>
  );
}

export function LatencyCard({ sloReport: { tasks, latencies }, sloSeries }: Service) {
  const { p95 } = latencies.total;
  return (
    <Card
      title={t.latency}
      headline={p95 === null ? t.noTasks : duration(p95)}
      note={t.latencyOf(tasks)}
    >
      <Chart
        points={sloSeries.points}
        format={duration}
        lines={{
          [t.p95]: (point) => point.latencies.total.p95,
          [t.median]: (point) => point.latencies.total.p50,
        }}
      />
    </Card>
  );
}

export function PhasesCard({ sloReport: { latencies } }: Service) {
  return (
    <Card title={t.timeGoes}>
      <table>
        <thead>
          <tr>
            {t.phaseColumns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {PHASES.map((phase) => (
            <tr key={phase}>
              <th scope="row">{t.phases[phase]}</th>
              <td>{duration(latencies[phase].p50)}</td>
              <td>{duration(latencies[phase].p95)}</td>
              <td>{duration(latencies[phase].p99)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

interface CardProps {
  title: string;
  headline?: string;
  note?: string;
  children: ComponentChildren;
}

function Card({ title, headline, note, children }: CardProps) {
  return (
    <section class="card padded stack" aria-label={title}>
      <header>
        <h2 class="overline">{title}</h2>
        {headline && <p class="headline">{headline}</p>}
        {note && <p class="muted small">{note}</p>}
      </header>
      {children}
    </section>
  );
}
