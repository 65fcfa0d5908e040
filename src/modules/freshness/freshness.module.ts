import { Module } from '@nestjs/common';
import { ArtifactsModule } from '../artifacts/index.js';
import { CorpusModule } from '../corpus/index.js';
import { OutboxModule } from '../outbox/index.js';
import { TasksModule } from '../tasks/index.js';
import { FreshnessController } from './api/freshness.controller.js';
import { FreshnessResolver } from './api/freshness.resolver.js';
import { FreshnessService } from './freshness.service.js';
import { LateReports } from './late-reports.js';
import { ReportFreshness } from './report-freshness.js';
import { ReviewAfterPublication } from './review-after-publication.js';
import { StaleMarks } from './stale-marks.js';

@Module({
  imports: [OutboxModule, CorpusModule, ArtifactsModule, TasksModule],
  controllers: [FreshnessController],
  providers: [
    FreshnessResolver,
    FreshnessService,
    LateReports,
    ReportFreshness,
    ReviewAfterPublication,
    StaleMarks,
  ],
})
export class FreshnessModule {}
