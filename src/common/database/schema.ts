import { DataSource, MigrationExecutor, type QueryRunner, TypeORMError } from 'typeorm';
import { OperatorError } from '../operator-error.js';
import { dataSourceOptions } from './data-source.js';
import type { DatabaseSettings } from './database.settings.js';
import { type PostgresAddress, postgresAddress } from './postgres-address.js';

const MIGRATION_LOCK = 0x466f6f74;
const NO_TLS = 'The server does not support SSL';

/** A migration whose class name starts with this leaves the schema usable by older versions. */
const ADDITIVE = 'Additive';

export interface SchemaState {
  /** Known to this version and not yet applied. */
  pending: string[];
  /** Applied by a newer version, and not safe for this one. */
  incompatible: string[];
}

export async function connect(settings: DatabaseSettings): Promise<DataSource> {
  const address = postgresAddress(settings.url);
  const open = (at: PostgresAddress) =>
    new DataSource(dataSourceOptions(settings, at)).initialize();
  try {
    return await open(address).catch((error: unknown) => {
      if (address.tls.mode !== 'prefer' || !String(error).includes(NO_TLS)) throw error;
      return open({ ...address, tls: { mode: 'disable' } });
    });
  } catch (error) {
    if (error instanceof TypeORMError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    const cause = message || String(code);
    const advice = /certificate/.test(cause)
      ? 'Name its authority with sslrootcert=FILE in DATABASE_URL, and its host as the certificate does.'
      : 'Check DATABASE_URL.';
    throw new OperatorError(`Cannot connect to Postgres (${cause}). ${advice}`);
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
