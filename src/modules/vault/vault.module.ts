import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { CorpusModule } from '../corpus/index.js';
import { OutboxModule } from '../outbox/index.js';
import { VaultController } from './api/vault.controller.js';
import { VaultResolver } from './api/vault.resolver.js';
import { PublicationQueue } from './publication/publication-queue.js';
import { Publisher } from './publication/publisher.js';
import { StagedSources } from './publication/staged-sources.js';
import { StagingSweepScan } from './publication/staging-sweep.scan.js';
import { VaultStaging } from './publication/vault-staging.js';
import { ReceiptScrub } from './receipts/receipt-scrub.js';
import { ReceiptsService } from './receipts/receipts.service.js';
import { VaultScrubScan } from './receipts/vault-scrub.scan.js';
import { VaultSourceKey } from './source-key.js';
import { VaultConnection } from './vault-connection.js';
import { VaultReader } from './vault-reader.js';
import { VaultStartup } from './vault-startup.js';
import { VaultSettings } from './vault.settings.js';
import { BlobPurge } from './withdrawal/blob-purge.js';
import { DocumentHolds } from './withdrawal/document-holds.js';
import {
  DocumentErasedConsumer,
  DocumentReinstatedConsumer,
} from './withdrawal/document-notice.consumers.js';
import { HeldReportArchiver } from './withdrawal/held-report-archiver.js';
import { LegalHoldsService } from './withdrawal/legal-holds.service.js';
import { LockMirror } from './withdrawal/lock-mirror.js';
import { NoticeSync } from './withdrawal/notice-sync.js';
import { NoticeAddedConsumer } from './withdrawal/notice-added.consumer.js';
import { NoticeLog } from './withdrawal/notice-log.js';
import { NoticeTargetResolver } from './withdrawal/notice-target-resolver.js';
import { RevocationSync } from './withdrawal/revocation-sync.js';
import { TombstonesService } from './withdrawal/tombstones.service.js';
import { UnreceiptedReports } from './withdrawal/unreceipted-reports.js';
import { VaultNoticesScan } from './withdrawal/vault-notices.scan.js';
import { WithdrawnReports } from './withdrawal/withdrawn-reports.js';
import { NoticeWriteThrough } from './withdrawal/notice-write-through.js';

@Module({
  imports: [AuditModule, AuthModule, CorpusModule, OutboxModule],
  controllers: [VaultController],
  providers: [
    provideSettings(VaultSettings),
    BlobPurge,
    DocumentErasedConsumer,
    DocumentHolds,
    DocumentReinstatedConsumer,
    HeldReportArchiver,
    LegalHoldsService,
    LockMirror,
    NoticeAddedConsumer,
    NoticeLog,
    NoticeSync,
    NoticeTargetResolver,
    NoticeWriteThrough,
    PublicationQueue,
    Publisher,
    ReceiptScrub,
    ReceiptsService,
    RevocationSync,
    StagedSources,
    StagingSweepScan,
    TombstonesService,
    UnreceiptedReports,
    VaultConnection,
    VaultNoticesScan,
    VaultReader,
    VaultResolver,
    VaultScrubScan,
    VaultSourceKey,
    VaultStaging,
    VaultStartup,
    WithdrawnReports,
  ],
  exports: [
    DocumentHolds,
    HeldReportArchiver,
    NoticeLog,
    NoticeSync,
    ReceiptScrub,
    VaultConnection,
    VaultReader,
    VaultStaging,
    WithdrawnReports,
  ],
})
export class VaultModule {}
