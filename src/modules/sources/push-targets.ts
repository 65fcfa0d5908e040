import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import type { SourceDefinition } from './connectors/connector.js';
import { findSource, lockSource } from './source-rows.js';
import { SourceSecrets } from './source-secrets.js';
import { SyncQueue } from './sync/sync-queue.js';

/** Sources as a git host reaches them: with a signature, and with no key. */
@Injectable()
export class PushTargets {
  constructor(
    private readonly db: Database,
    private readonly secrets: SourceSecrets,
    private readonly queue: SyncQueue,
  ) {}

  /** The definition comes without its credentials. */
  async find(
    sourceId: string,
  ): Promise<{ secret: string; definition: SourceDefinition } | undefined> {
    const source = await findSource(this.db, sourceId);
    const secret = source && (await this.secrets.pushSecretOf(source));
    if (!source || !secret) return undefined;
    const { kind, url, options } = source;
    return { secret, definition: { kind, url, options, credentials: {} } };
  }

  /** A sync that is running may have missed the push, so another follows it. False if the source is paused. */
  sync(sourceId: string): Promise<boolean> {
    return this.db.transaction(async (tx) => {
      const source = await lockSource(tx, sourceId);
      if (!source || source.paused) return false;
      await this.queue.add(tx, source, 'push');
      return true;
    });
  }
}
