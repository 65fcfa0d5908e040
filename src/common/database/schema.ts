import { DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { OperatorError } from '../operator-error.js';
import { dataSourceOptions } from './data-source.js';
import type { DatabaseSettings } from './database.settings.js';

const MIGRATION_LOCK = 0x466f6f74;

/** A migration whose class name starts with this leaves the schema usable by older releases. */
const ADDITIVE = 'Additive';

export interface SchemaState {
  /** Known to this release and not yet applied. */
  pending: string[];
  /** Applied by a newer release, and not safe for this one. */
  incompatible: string[];
}

export async function connect(settings: DatabaseSettings): Promise<DataSource> {
  try {
    return await new DataSource(dataSourceOptions(settings)).initialize();
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    const cause = error.message || String(error.code);
    throw new OperatorError(`Cannot connect to Postgres (${cause}). Check DATABASE_URL.`);
  }
}

export async function schemaState(source: DataSource, runner?: QueryRunner): Promise<SchemaState> {
  const executed = await new MigrationExecutor(source, runner).getExecutedMigrations();
  const applied = executed.map(({ name }) => name);
  const known = source.migrations.map((migration) => migration.name ?? migration.constructor.name);
  return {
    pending: known.filter((name) => !applied.includes(name)),
    incompatible: applied.filter((name) => !known.includes(name) && !name.startsWith(ADDITIVE)),
  };
}

/** The lock belongs to the transaction, not the session, so it also holds behind a pooler. */
export async function migrate(source: DataSource): Promise<void> {
  await source.transaction('READ COMMITTED', async (manager) => {
    await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const { pending, incompatible } = await schemaState(source, manager.queryRunner);
    if (incompatible.length > 0) {
      throw new OperatorError(
        `A newer Footnote has changed this database's schema (${incompatible.join(', ')}). Upgrade this one.`,
      );
    }
    if (pending.length > 0) {
      await new MigrationExecutor(source, manager.queryRunner).executePendingMigrations();
    }
  });
}
