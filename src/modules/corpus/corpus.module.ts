import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { OutboxModule } from '../outbox/index.js';
import { AccessLists } from './access/access-lists.js';
import { DocumentAccess } from './access/document-access.js';
import { CorpusSettings } from './corpus.settings.js';
import { StoredDocuments } from './documents/stored-documents.js';
import { DelayedPurgesScan } from './erasure/delayed-purges.scan.js';
import { Erasures } from './erasure/erasures.js';
import { Purge } from './erasure/purge.js';
import { CorpusMembers } from './versions/corpus-members.js';
import { CorpusPins } from './versions/corpus-pins.js';
import { CorpusPublisher } from './versions/corpus-publisher.js';
import { VersionWriter } from './versions/version-writer.js';

@Module({
  imports: [AuditModule, OutboxModule],
  providers: [
    provideSettings(CorpusSettings),
    AccessLists,
    CorpusMembers,
    CorpusPins,
    CorpusPublisher,
    DelayedPurgesScan,
    DocumentAccess,
    Erasures,
    Purge,
    StoredDocuments,
    VersionWriter,
  ],
  exports: [CorpusMembers, CorpusPins, CorpusPublisher, DocumentAccess, Erasures, StoredDocuments],
})
export class CorpusModule {}
