import type { Deployment } from '../support/index.js';

export interface InjectedFault {
  name: string;
  at: Date;
}

export async function countOutcomes(site: Deployment) {
  const [counts] = await site.sql(`
    SELECT count(*)::int AS tasks, sum(attempt)::int AS runs, sum(lost_leases)::int AS "lostLeases",
      (SELECT count(*)::int FROM task_events WHERE type = 'task.needs_human') AS "effectsInDoubt"
    FROM tasks`);
  const byStatus = await site.sql('SELECT status, count(*)::int FROM tasks GROUP BY status');
  return { ...counts, ...Object.fromEntries(byStatus.map(({ status, count }) => [status, count])) };
}

/** For each kind of fault: the most seconds from its start until every task then open had ended. */
export async function worstRecoveries(site: Deployment, faults: InjectedFault[]) {
  const worst = {};
  for (const { name, at } of faults) {
    const [{ seconds }] = await site.sql(
      'SELECT round(extract(epoch FROM max(updated_at) - $1), 1)::float AS seconds FROM tasks WHERE created_at <= $1',
      [at],
    );
    worst[name] = Math.max(worst[name] ?? 0, seconds);
  }
  return worst;
}
