import type { Deployment } from '../../test/support/index.js';

/** Each with the column that holds the task's id. Artifacts come first, since tasks name their hashes. */
const TABLES = {
  artifacts: 'task_id',
  tasks: 'id',
  task_events: 'task_id',
  runs: 'task_id',
  artifact_documents: 'task_id',
  vault_receipts: 'task_id',
};
const MINUTE_MS = 60_000;

/**
 * Fills the database with copies of the tasks that it holds, each copy a minute older than the last,
 * with rows of their real size. Resolves to the bytes that each table takes for a task.
 */
export async function copyHistory(site: Deployment, total: number) {
  const tables = Object.entries(TABLES);
  for (const [table] of tables) await site.sql(`CREATE TABLE real_${table} AS TABLE ${table}`);
  const real = Number((await site.sql('SELECT count(*) FROM real_tasks'))[0]?.count);
  const copies = Math.ceil(total / real) - 1;
  const statements = await Promise.all(tables.map(([table, id]) => insertion(site, table, id)));
  for (let copy = copies; copy > 0; copy--) {
    await site.sql(`${statements.join(';').replaceAll(':copy', String(copy))}`);
  }
  const bytes: Record<string, number> = {};
  for (const [table] of tables) {
    await site.sql(`DROP TABLE real_${table}`);
    await site.sql(`VACUUM ANALYZE ${table}`);
    const [size] = await site.sql('SELECT pg_total_relation_size($1) AS bytes', [table]);
    bytes[table] = Math.round(size?.bytes / (real * (copies + 1)));
  }
  // History was counted against the SLOs when it happened.
  await site.sql('UPDATE slo_progress SET swept_through = (SELECT max(id) FROM tasks)');
  await site.sql('CHECKPOINT');
  return bytes;
}

async function insertion(site: Deployment, table: string, taskId: string): Promise<string> {
  const columns = await site.sql(
    `SELECT column_name AS name, data_type AS type FROM information_schema.columns
     WHERE table_name = $1 ORDER BY ordinal_position`,
    [table],
  );
  // Trailing spaces leave a report valid, and give each copy a hash of its own.
  const report = `bytes || repeat(' ', :copy)::bytea`;
  const special: Record<string, string> = {
    [taskId]: earlierId(taskId),
    run_id: earlierId('run_id'),
    idempotency_key: `md5(idempotency_key || :copy)`,
    artifact_sha256: `(SELECT sha256 FROM artifacts WHERE run_id = ${earlierId('real_tasks.run_id')})`,
    ...(table === 'artifacts' && { bytes: report, sha256: `encode(sha256(${report}), 'hex')` }),
  };
  const values = columns.map(
    ({ name, type }) =>
      special[name] ?? (type.startsWith('timestamp') ? `${name} - :copy * interval '1 min'` : name),
  );
  return `INSERT INTO ${table} SELECT ${values.join(', ')} FROM real_${table}`;
}

/** An id begins, after its kind, with the milliseconds of its making. */
function earlierId(column: string): string {
  const digits = `split_part(${column}, '-', 2)`;
  const ms = `('x' || left(${digits}, 12))::bit(48)::bigint - :copy::bigint * ${MINUTE_MS}`;
  return `split_part(${column}, '-', 1) || '-' || lpad(to_hex(${ms}), 12, '0') || substr(${digits}, 13)`;
}
