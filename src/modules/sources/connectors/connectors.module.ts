import { Module, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { readSettings } from '../../../common/settings/setting.js';
import { Connector } from './connector.js';
import { ConnectorSettings } from './connector.settings.js';
import { GuardedConnector } from './guarded-connector.js';
import { ABANDONED_AFTER_MS, removeAbandonedScratch } from './scratch.js';

@Module({
  providers: [
    { provide: Connector, useFactory: () => new GuardedConnector(readSettings(ConnectorSettings)) },
  ],
  exports: [Connector],
})
export class ConnectorsModule implements OnModuleInit, OnModuleDestroy {
  private sweeper?: NodeJS.Timeout;

  /**
   * Sweeps with a timer in every process. A scan would run on one worker, and each machine has its
   * own files.
   */
  onModuleInit(): void {
    this.sweeper = setInterval(() => void removeAbandonedScratch(), ABANDONED_AFTER_MS).unref();
  }

  onModuleDestroy(): void {
    clearInterval(this.sweeper);
  }
}
