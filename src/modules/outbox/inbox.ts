import { Injectable } from '@nestjs/common';
import { type Sql, sql, type Transaction } from '../../common/database/index.js';
import type { Message } from './topic.js';

/** A known message id came with another payload. It is escalated and never acknowledged. */
export class PayloadConflict extends Error {
  constructor() {
    super('The payload differs from the one recorded under this message id.');
  }
}

/** Records which messages a consumer has processed, in the same transaction as its writes. */
@Injectable()
export class Inbox {
  /** False for a message that `consumer` has already accepted. */
  async accept(tx: Transaction, consumer: string, message: Message): Promise<boolean> {
    if (await tx.run(sql`${this.insertion(consumer, [message])} ON CONFLICT DO NOTHING`))
      return true;
    const { recorded } = await tx.one<{ recorded: string | null }>(
      sql`SELECT ${this.recordedHash(consumer, message.id)} AS recorded`,
    );
    return !this.isDuplicate(message, recorded);
  }

  /**
   * With `isDuplicate` and `insertion`, this does what `accept` does, for a consumer that builds
   * its own statement.
   */
  recordedHash(consumer: string, messageId: Sql | string): Sql {
    return sql`(SELECT payload_sha256 FROM inbox WHERE message_id = ${messageId} AND consumer = ${consumer})`;
  }

  isDuplicate(message: Message, recordedHash: string | null): boolean {
    if (recordedHash !== null && recordedHash !== message.payloadSha256)
      throw new PayloadConflict();
    return recordedHash !== null;
  }

  /** A `WHERE` that follows it can name each message's `payload`. */
  insertion(consumer: string, messages: readonly Message[]): Sql {
    return sql`
      INSERT INTO inbox (message_id, consumer, payload_sha256)
      SELECT id, ${consumer}, "payloadSha256"
      FROM json_to_recordset(${JSON.stringify(messages)}) AS received (id text, "payloadSha256" text, payload json)`;
  }
}
