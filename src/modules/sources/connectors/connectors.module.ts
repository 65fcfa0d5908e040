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

  /** Not a scan, which one worker runs for all: each machine has its own temporary files. */
  onModuleInit(): void {
    this.sweeper = setInterval(() => void removeAbandonedScratch(), ABANDONED_AFTER_MS).unref();
  }

  onModuleDestroy(): void {
    clearInterval(this.sweeper);
  }
}
