import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { CorpusModule } from '../corpus/index.js';
import { VaultModule } from '../vault/index.js';
import { ArtifactPurge } from './artifact-purge.js';
import { ArtifactStore } from './artifact-store.js';
import { ArtifactVerifier } from './artifact-verifier.js';
import { ReportReader } from './report-reader.js';
import { WithdrawnReportPurge } from './withdrawn-report-purge.js';

@Module({
  imports: [AuditModule, CorpusModule, VaultModule],
  providers: [ArtifactPurge, ArtifactStore, ArtifactVerifier, ReportReader, WithdrawnReportPurge],
  exports: [ArtifactStore, ArtifactVerifier, ReportReader],
})
export class ArtifactsModule {}
