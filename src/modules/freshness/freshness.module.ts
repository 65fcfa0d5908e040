import { Module } from '@nestjs/common';
import { ArtifactsModule } from '../artifacts/index.js';
import { CorpusModule } from '../corpus/index.js';
import { OutboxModule } from '../outbox/index.js';
import { TasksModule } from '../tasks/index.js';
import { FreshnessController } from './api/freshness.controller.js';
import { FreshnessResolver } from './api/freshness.resolver.js';
import { FreshnessService } from './freshness.service.js';
import { LateReportConsumer } from './late-report.consumer.js';
import { FreshnessChecker } from './freshness-checker.js';
import { CorpusPublishedConsumer } from './corpus-published.consumer.js';
import { StaleReportMarker } from './stale-report-marker.js';

@Module({
  imports: [OutboxModule, CorpusModule, ArtifactsModule, TasksModule],
  controllers: [FreshnessController],
  providers: [
    CorpusPublishedConsumer,
    FreshnessChecker,
    FreshnessResolver,
    FreshnessService,
    LateReportConsumer,
    StaleReportMarker,
  ],
})
export class FreshnessModule {}
