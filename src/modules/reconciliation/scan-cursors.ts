import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '../../common/database/index.js';
import { ScanCursor } from './entities/scan-cursor.entity.js';

/** Where a scan that takes many passes has got to. It is shared by all workers and outlives them. */
@Injectable()
export class ScanCursors {
  constructor(private readonly db: Database) {}

  async read(scan: string): Promise<string> {
    return (await this.db.orm.findOneBy(ScanCursor, { scan }))?.position ?? '';
  }

  async write(tx: Transaction, scan: string, position: string): Promise<void> {
    await tx.orm.upsert(ScanCursor, { scan, position }, ['scan']);
  }
}
