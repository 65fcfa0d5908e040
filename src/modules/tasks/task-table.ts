import type { DataSource } from 'typeorm';

/** False for a database on which the service has never started. */
export async function hasTaskTable(source: DataSource): Promise<boolean> {
  const rows = await source.query<unknown[]>("SELECT WHERE to_regclass('tasks') IS NOT NULL");
  return rows.length > 0;
}
