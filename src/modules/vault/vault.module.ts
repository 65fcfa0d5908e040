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
import { Receipts } from './receipts/receipts.service.js';
import { VaultScrubScan } from './receipts/vault-scrub.scan.js';
import { VaultSourceKey } from './source-key.js';
import { VaultConnection } from './vault-connection.js';
import { VaultReader } from './vault-reader.js';
import { VaultStart } from './vault-start.js';
import { VaultSettings } from './vault.settings.js';
import { BlobPurge } from './withdrawal/blob-purge.js';
import { DocumentHolds } from './withdrawal/document-holds.js';
import { ErasureTombstones } from './withdrawal/erasure-tombstones.js';
import { HeldCopies } from './withdrawal/held-copies.js';
import { LegalHolds } from './withdrawal/legal-holds.service.js';
import { LockMirror } from './withdrawal/lock-mirror.js';
import { NoticeExchange } from './withdrawal/notice-exchange.js';
import { NoticeFollowUp } from './withdrawal/notice-follow-up.js';
import { NoticeLog } from './withdrawal/notice-log.js';
import { NoticeTargets } from './withdrawal/notice-targets.js';
import { ReinstatementNotices } from './withdrawal/reinstatement-notices.js';
import { RevocationExchange } from './withdrawal/revocation-exchange.js';
import { Tombstones } from './withdrawal/tombstones.service.js';
import { UnreceiptedReports } from './withdrawal/unreceipted-reports.js';
import { VaultNoticesScan } from './withdrawal/vault-notices.scan.js';
import { WithdrawnReports } from './withdrawal/withdrawn-reports.js';
import { WriteThrough } from './withdrawal/write-through.js';

@Module({
  imports: [AuditModule, AuthModule, CorpusModule, OutboxModule],
  controllers: [VaultController],
  providers: [
    provideSettings(VaultSettings),
    BlobPurge,
    DocumentHolds,
    ErasureTombstones,
    HeldCopies,
    LegalHolds,
    LockMirror,
    NoticeExchange,
    NoticeFollowUp,
    NoticeLog,
    NoticeTargets,
    PublicationQueue,
    Publisher,
    Receipts,
    ReceiptScrub,
    ReinstatementNotices,
    RevocationExchange,
    StagedSources,
    StagingSweepScan,
    Tombstones,
    UnreceiptedReports,
    VaultConnection,
    VaultNoticesScan,
    VaultReader,
    VaultResolver,
    VaultScrubScan,
    VaultSourceKey,
    VaultStaging,
    VaultStart,
    WithdrawnReports,
    WriteThrough,
  ],
  exports: [
    DocumentHolds,
    HeldCopies,
    NoticeExchange,
    NoticeLog,
    ReceiptScrub,
    VaultConnection,
    VaultReader,
    VaultStaging,
    WithdrawnReports,
  ],
})
export class VaultModule {}
