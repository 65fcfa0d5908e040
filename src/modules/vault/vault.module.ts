import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { CorpusModule } from '../corpus/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PublicationQueue } from './publication/publication-queue.js';
import { Publisher } from './publication/publisher.js';
import { StagedSources } from './publication/staged-sources.js';
import { StagingSweepScan } from './publication/staging-sweep.scan.js';
import { VaultStaging } from './publication/vault-staging.js';
import { VaultConnection } from './vault-connection.js';
import { VaultReader } from './vault-reader.js';
import { VaultStart } from './vault-start.js';
import { VaultSettings } from './vault.settings.js';
import { BlobPurge } from './withdrawal/blob-purge.js';
import { DocumentHolds } from './withdrawal/document-holds.js';
import { ErasureTombstones } from './withdrawal/erasure-tombstones.js';
import { NoticeExchange } from './withdrawal/notice-exchange.js';
import { NoticeFollowUp } from './withdrawal/notice-follow-up.js';
import { NoticeLog } from './withdrawal/notice-log.js';
import { VaultNoticesScan } from './withdrawal/vault-notices.scan.js';

@Module({
  imports: [AuditModule, AuthModule, CorpusModule, OutboxModule],
  providers: [
    provideSettings(VaultSettings),
    BlobPurge,
    DocumentHolds,
    ErasureTombstones,
    NoticeExchange,
    NoticeFollowUp,
    NoticeLog,
    PublicationQueue,
    Publisher,
    StagedSources,
    StagingSweepScan,
    VaultConnection,
    VaultNoticesScan,
    VaultReader,
    VaultStaging,
    VaultStart,
  ],
  exports: [DocumentHolds, VaultConnection, VaultReader, VaultStaging],
})
export class VaultModule {}
