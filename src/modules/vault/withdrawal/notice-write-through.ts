import {
  Injectable,
  Logger,
  type OnApplicationShutdown,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Batcher } from '../../../common/batcher.js';
import { within } from '../../../common/deadline.js';
import { RevocationLog } from '../../audit/index.js';
import { NoticeSync } from './notice-sync.js';
import { RevocationSync } from './revocation-sync.js';

const TIMEOUT_MS = 2000;

/**
 * Writes to the vault directly, with no worker and no Redis: a revocation before its caller is
 * answered, and all notices before the process stops, since a restore often comes next.
 */
@Injectable()
export class NoticeWriteThrough implements OnModuleDestroy, OnApplicationShutdown {
  private readonly logger = new Logger(NoticeWriteThrough.name);
  private readonly writes = new Batcher<null>(() => this.revocations.push(), {
    maxSize: Infinity,
  });
  private isDelayed = false;

  constructor(
    log: RevocationLog,
    private readonly revocations: RevocationSync,
    private readonly notices: NoticeSync,
  ) {
    log.onRecorded(() => this.writeRevocations());
  }

  /**
   * Starts writing while requests drain, since the drain may use up the time allowed for shutdown.
   */
  onModuleDestroy(): void {
    this.writeEverything().catch(() => undefined);
  }

  /** Writes once more, now that no request can add a notice. */
  async onApplicationShutdown(): Promise<void> {
    await within(TIMEOUT_MS, this.writeEverything()).catch((error: unknown) => {
      const msg =
        'Erasures, holds or revocations may not have reached the vault. Run the service on this database again before you restore a backup.';
      this.logger.warn({ msg, error });
    });
  }

  /**
   * During an outage only the first caller waits. The `vault-notices` scan catches up afterwards.
   */
  private async writeRevocations(): Promise<void> {
    const written = this.writes.add(null).then(() => {
      this.isDelayed = false;
    });
    if (this.isDelayed) return void written.catch(() => undefined);
    await within(TIMEOUT_MS, written).catch((error: unknown) => {
      this.isDelayed = true;
      this.logger.warn({ msg: 'A revocation is in force, and waits for the vault', error });
    });
  }

  private async writeEverything(): Promise<void> {
    await this.notices.addMissingErasures();
    await this.notices.push();
  }
}
