import { Database, sql } from '../../common/database/index.js';
import { RecentUse } from '../corpus/index.js';

@RecentUse()
export class RecentTasks {
  constructor(private readonly db: Database) {}

  async wasUsedWithin(ms: number): Promise<boolean> {
    const recent = await this.db.maybe(sql`
      SELECT FROM (SELECT created_at FROM tasks ORDER BY id DESC LIMIT 1) newest
      WHERE created_at > now() - ${ms} * interval '1 ms'`);
    return recent !== undefined;
  }
}
