import { Database } from '../../../common/database/index.js';
import { SOURCE_STATUSES, readSourceHealth } from '../../sources/index.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

/**
 * Reports the sources' health across the instance. Every process reports the same values, so
 * aggregate with `max`.
 */
@GaugeSource()
export class SourceGauges implements Gauges {
  constructor(private readonly db: Database) {}

  async read(): Promise<Reading[]> {
    const health = await readSourceHealth(this.db);
    const failedFiles = health
      .filter(({ status }) => status !== 'paused')
      .reduce((sum, row) => sum + row.failedFiles, 0);
    return [
      ...SOURCE_STATUSES.map((status) => {
        const sources = health.find((row) => row.status === status)?.sources ?? 0;
        return reading('sources', 'Sources, by how their last sync ended.', sources, { status });
      }),
      reading(
        'source_files_failed',
        'Files that the last sync of each source could not read.',
        failedFiles,
      ),
    ];
  }
}
