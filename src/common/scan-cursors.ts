import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from './database/index.js';

/** Stores the position of each scan that takes many passes, so that any worker can continue it. */
@Injectable()
export class ScanCursors {
  constructor(private readonly db: Database) {}

  async read(scan: string): Promise<string> {
    const cursor = await this.db.maybe<{ position: string }>(
      sql`SELECT position FROM scan_cursors WHERE scan = ${scan}`,
    );
    return cursor?.position ?? '';
  }

  async write(tx: Transaction, scan: string, position: string): Promise<void> {
    await tx.run(sql`
      INSERT INTO scan_cursors (scan, position) VALUES (${scan}, ${position})
      ON CONFLICT (scan) DO UPDATE SET position = excluded.position`);
  }
}
