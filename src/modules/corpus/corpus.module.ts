import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { OutboxModule } from '../outbox/index.js';
import { ParsingModule } from '../parsing/index.js';
import { AccessLists } from './access/access-lists.js';
import {
  DefaultListReplayer,
  FolderGlobsReplayer,
  AccessListReplayer,
  VersionListReplayer,
} from './access/access-replayers.js';
import { DefaultLists } from './access/default-lists.js';
import { DocumentAccess } from './access/document-access.js';
import { VersionLists } from './access/version-lists.js';
import { CorporaController } from './api/corpora.controller.js';
import { CorporaResolver } from './api/corpora.resolver.js';
import { DocumentsController } from './api/documents.controller.js';
import { DocumentsResolver } from './api/documents.resolver.js';
import { ExcerptsResolver } from './api/excerpts.resolver.js';
import { LargeBodyHook } from './api/large-bodies.js';
import { OriginalsController } from './api/originals.controller.js';
import { OriginalsResolver } from './api/originals.resolver.js';
import { UploadsController } from './api/uploads.controller.js';
import { DocumentCatalog } from './catalog/document-catalog.js';
import { VersionCatalog } from './catalog/version-catalog.js';
import { CorpusSettings } from './corpus.settings.js';
import { DocumentLabels } from './documents/document-labels.js';
import { StoredDocuments } from './documents/stored-documents.js';
import { DelayedPurgesScan } from './erasure/delayed-purges.scan.js';
import { ErasedFilesReplayer } from './erasure/erased-files.js';
import { ErasedRowsScan } from './erasure/erased-rows.scan.js';
import { ErasureService } from './erasure/erasure.service.js';
import { PurgeConsumer } from './erasure/purge.consumer.js';
import { Inclusions } from './includes/inclusions.js';
import { SourceFolders } from './folders/source-folders.js';
import { OriginalsService } from './originals/originals.service.js';
import { UploadsService } from './uploads/uploads.service.js';
import { CorpusCollectionScan } from './versions/collection.scan.js';
import { CorpusMembers } from './versions/corpus-members.js';
import { CorpusPins } from './versions/corpus-pins.js';
import { CorpusPublisher } from './versions/corpus-publisher.js';
import { LiveDocuments } from './versions/live-documents.js';
import { PublicationAccess } from './versions/publication-access.js';
import { RollbackReplayer } from './versions/rollbacks.js';
import { ScopeDeletionService } from './versions/scope-deletion.js';
import { VersionWriter } from './versions/version-writer.js';

@Module({
  imports: [AuditModule, AuthModule, OutboxModule, ParsingModule],
  controllers: [CorporaController, DocumentsController, OriginalsController, UploadsController],
  providers: [
    provideSettings(CorpusSettings),
    AccessLists,
    DefaultListReplayer,
    FolderGlobsReplayer,
    AccessListReplayer,
    VersionListReplayer,
    CorporaResolver,
    CorpusCollectionScan,
    CorpusMembers,
    CorpusPins,
    CorpusPublisher,
    DefaultLists,
    Inclusions,
    DelayedPurgesScan,
    DocumentAccess,
    DocumentCatalog,
    DocumentLabels,
    DocumentsResolver,
    ExcerptsResolver,
    ErasedRowsScan,
    ErasureService,
    LiveDocuments,
    LargeBodyHook,
    ErasedFilesReplayer,
    RollbackReplayer,
    OriginalsService,
    OriginalsResolver,
    PublicationAccess,
    PurgeConsumer,
    ScopeDeletionService,
    SourceFolders,
    StoredDocuments,
    UploadsService,
    VersionCatalog,
    VersionLists,
    VersionWriter,
  ],
  exports: [
    CorpusMembers,
    CorpusPins,
    CorpusPublisher,
    DocumentAccess,
    DocumentCatalog,
    DocumentLabels,
    ErasureService,
    LiveDocuments,
    SourceFolders,
    StoredDocuments,
    UploadsService,
    VersionCatalog,
  ],
})
export class CorpusModule {}
