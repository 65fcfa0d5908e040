import type { DataSource } from 'typeorm';
import { DatabaseSettings } from '../common/database/database.settings.js';
import { connect } from '../common/database/schema.js';
import { withServers } from './local-servers/index.js';
import { OperatorError } from '../common/operator-error.js';
import { readSettings } from '../common/settings/setting.js';
import { hasTaskTable } from '../modules/tasks/task-table.js';

type Work<T> = (source: DataSource, settings: DatabaseSettings) => Promise<T>;

export function withDatabase<T>(work: Work<T>): Promise<T> {
  return withServers(async () => {
    const settings = readSettings(DatabaseSettings);
    const source = await connect(settings);
    try {
      return await work(source, settings);
    } finally {
      await source.destroy();
    }
  }, ['postgres']);
}

/**
 * Like `withDatabase`, but refuses a database on which the service has never run. Without the
 * service's settings, as under cron, a command would otherwise work on a new, empty one.
 */
export function withServiceDatabase<T>(work: Work<T>): Promise<T> {
  return withDatabase(async (source, settings) => {
    if (await hasTaskTable(source)) return work(source, settings);
    throw new OperatorError(
      'Footnote has never run on this database. Set DATABASE_URL and FOOTNOTE_DATA_DIR as they are for the service.',
    );
  });
}
