import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import type { SourceDefinition } from './connectors/connector.js';
import { findSource, lockSource } from './source-rows.js';
import { SourceSecrets } from './source-secrets.js';
import { SyncQueue } from './sync/sync-queue.js';

/** Serves push webhooks, which a git host authenticates with a signature and not with a key. */
@Injectable()
export class PushService {
  constructor(
    private readonly db: Database,
    private readonly secrets: SourceSecrets,
    private readonly queue: SyncQueue,
  ) {}

  /** A source's push secret, and its definition without credentials. */
  async find(
    sourceId: string,
  ): Promise<{ secret: string; definition: SourceDefinition } | undefined> {
    const source = await findSource(this.db, sourceId);
    const secret = source && (await this.secrets.pushSecretOf(source));
    if (!source || !secret) return undefined;
    const { kind, url, options } = source;
    return { secret, definition: { kind, url, options, credentials: {} } };
  }

  /**
   * Queues a sync, even behind a running one, which may have missed the push. False if the source
   * is paused.
   */
  sync(sourceId: string): Promise<boolean> {
    return this.db.transaction(async (tx) => {
      const source = await lockSource(tx, sourceId);
      if (!source || source.paused) return false;
      await this.queue.add(tx, source, 'push');
      return true;
    });
  }
}
