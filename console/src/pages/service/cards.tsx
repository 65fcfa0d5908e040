import type { ComponentChildren } from 'preact';
import { count, duration, figure, percent } from '../../ui/wording';
import { Chart } from './chart';
import type { Service } from './service.query';

const PHASES = [
  ['queueWait', 'In the queue'],
  ['retrieval', 'Searching'],
  ['planner', 'Planning'],
  ['tools', 'In tools'],
  ['artifactValidation', 'Checking'],
  ['total', 'In all'],
] as const;

export function BudgetCard({ errorBudget: { actionable }, sloSeries }: Service) {
  const { remaining, budget, attained, target, burnRate1h } = actionable;
  const met =
    attained === null ? 'No task has counted yet' : `${percent(attained)} met the objective`;
  return (
    <Card
      title="Error budget"
      headline={
        remaining < 0
          ? `Overspent by ${figure(-remaining)}`
          : `${figure(remaining)} of ${figure(budget)} left`
      }
      note={`${met}; the target is ${percent(target)}. Burn rate in the last hour: ${figure(burnRate1h)}.`}
    >
      <Chart
        points={sloSeries.points}
        format={figure}
        lines={{ 'Bad tasks left': (point) => point.remaining, Budget: (point) => point.budget }}
      />
    </Card>
  );
}

export function BacklogCard({ sloReport: { backlog }, sloSeries }: Service) {
  return (
    <Card
      title="Backlog"
      headline={`${figure(backlog.queued)} queued`}
      note={`${figure(backlog.running)} running, and ${figure(backlog.needsHuman)} waiting for a person.`}
    >
      <Chart
        points={sloSeries.points}
        format={figure}
        lines={{
          Queued: (point) => point.backlog?.queued,
          Running: (point) => point.backlog?.running,
          'With a person': (point) => point.backlog?.needsHuman,
        }}
      />
    </Card>
  );
}

export function LatencyCard({ sloReport: { tasks, latencies }, sloSeries }: Service) {
  const { p95 } = latencies.total;
  return (
    <Card
      title="Latency"
      headline={p95 === null ? 'No tasks' : duration(p95)}
      note={`The 95th percentile of ${count(tasks, 'task')}, from question to report.`}
    >
      <Chart
        points={sloSeries.points}
        format={duration}
        lines={{
          '95th percentile': (point) => point.latencies.total.p95,
          Median: (point) => point.latencies.total.p50,
        }}
      />
    </Card>
  );
}

export function PhasesCard({ sloReport: { latencies } }: Service) {
  return (
    <Card title="Where the time goes">
      <table>
        <thead>
          <tr>
            {['Phase', 'Median', '95th', '99th'].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {PHASES.map(([phase, label]) => (
            <tr key={phase}>
              <th scope="row">{label}</th>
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
