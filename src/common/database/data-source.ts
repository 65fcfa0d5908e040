import { fileURLToPath } from 'node:url';
import type { ClientBase, PoolConfig } from 'pg';
import type { DataSourceOptions } from 'typeorm';
import type { DatabaseSettings } from './database.settings.js';
import { driverTls, postgresAddress } from './postgres-address.js';
import { SnakeCaseNaming } from './snake-case-naming.js';

const inBuildOutput = (glob: string) => fileURLToPath(new URL('../../../', import.meta.url)) + glob;

/**
 * While a connection passes from the pool to its next user, neither listens for its errors, so an
 * error event would end the process. Ignoring it is safe, because that user's first query fails.
 */
function ignoreErrorEvents(client: ClientBase): void {
  client.on('error', () => undefined);
}

const POOL: PoolConfig = {
  keepAlive: true,
  idleTimeoutMillis: 60_000,
  onConnect: ignoreErrorEvents,
};

export function dataSourceOptions(
  settings: DatabaseSettings,
  { url, tls } = postgresAddress(settings.url),
): DataSourceOptions {
  return {
    type: 'postgres',
    poolSize: settings.poolSize,
    applicationName: 'footnote',
    connectTimeoutMS: 20_000,
    extra: { ...POOL, connectionString: url, ssl: driverTls(tls) },
    entities: [inBuildOutput('src/modules/*/**/*.entity.js')],
    migrations: [inBuildOutput('migrations/*.js')],
    namingStrategy: new SnakeCaseNaming(),
    installExtensions: false,
  };
}
