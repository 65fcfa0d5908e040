import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { CorpusModule } from '../corpus/index.js';
import { OutboxModule } from '../outbox/index.js';
import { IngestionsController } from './api/ingestions.controller.js';
import { IngestionsResolver } from './api/ingestions.resolver.js';
import { PushController } from './api/push.controller.js';
import { SourcesController } from './api/sources.controller.js';
import { SourcesResolver } from './api/sources.resolver.js';
import { ConnectorsModule } from './connectors/connectors.module.js';
import { ErasedFilesConsumer } from './ingestions/erased-files.consumer.js';
import { IngestionCatalog } from './ingestions/ingestion-catalog.js';
import { IngestionPlanner } from './ingestions/ingestion-planner.js';
import { IngestionPublisher } from './ingestions/ingestion-publisher.js';
import { IngestionWorker } from './ingestions/ingestion-worker.js';
import { IngestionsService } from './ingestions/ingestions.service.js';
import { OldIngestionsScan } from './ingestions/old-ingestions.scan.js';
import { OutdatedDocumentsScan } from './ingestions/outdated-documents.scan.js';
import { UploadBatcher } from './ingestions/upload-batcher.js';
import { PushService } from './push.service.js';
import { SourceCatalog } from './source-catalog.js';
import { SourceDefinitions } from './source-definitions.js';
import { SourceSecrets } from './source-secrets.js';
import { SourcesService } from './sources.service.js';
import { SourceReplayer, DeletedScopeListener } from './stopped-sources.js';
import { DueSourcesScan } from './sync/due-sources.scan.js';
import { SourceFetcher } from './sync/source-fetcher.js';
import { SyncQueue } from './sync/sync-queue.js';
import { SyncScheduler } from './sync/sync-scheduler.js';

@Module({
  imports: [AuditModule, ConnectorsModule, CorpusModule, OutboxModule],
  controllers: [IngestionsController, PushController, SourcesController],
  providers: [
    DueSourcesScan,
    ErasedFilesConsumer,
    IngestionCatalog,
    IngestionPlanner,
    IngestionPublisher,
    IngestionsService,
    IngestionsResolver,
    IngestionWorker,
    OldIngestionsScan,
    OutdatedDocumentsScan,
    PushService,
    SourceReplayer,
    SourceCatalog,
    SourceDefinitions,
    SourceFetcher,
    SourcesService,
    SourceSecrets,
    DeletedScopeListener,
    SourcesResolver,
    SyncQueue,
    SyncScheduler,
    UploadBatcher,
  ],
})
export class SourcesModule {}
