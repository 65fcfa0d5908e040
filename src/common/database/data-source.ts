import { fileURLToPath } from 'node:url';
import type { DataSourceOptions } from 'typeorm';
import type { DatabaseSettings } from './database.settings.js';
import { SnakeCaseNaming } from './snake-case-naming.js';

const built = (glob: string) => fileURLToPath(new URL('../../../', import.meta.url)) + glob;

export function dataSourceOptions({ url, poolSize }: DatabaseSettings): DataSourceOptions {
  return {
    type: 'postgres',
    url,
    poolSize,
    applicationName: 'footnote',
    connectTimeoutMS: 20_000,
    extra: { keepAlive: true, idleTimeoutMillis: 60_000 },
    entities: [built('src/modules/*/**/*.entity.js')],
    migrations: [built('migrations/*.js')],
    namingStrategy: new SnakeCaseNaming(),
    installExtensions: false,
  };
}
