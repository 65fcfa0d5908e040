import { Module } from '@nestjs/common';
import { ArtifactsModule } from '../artifacts/index.js';
import { AuditModule } from '../audit/index.js';
import { CorpusModule } from '../corpus/index.js';
import { GroundingModule } from '../grounding/index.js';
import { ModelsModule } from '../models/index.js';
import { PlannersModule } from '../planners/index.js';
import { PolicyModule } from '../policy/index.js';
import { RetrievalModule } from '../retrieval/index.js';
import { TasksModule } from '../tasks/index.js';
import { VaultModule } from '../vault/index.js';
import { FeedbackController } from './api/feedback.controller.js';
import { FeedbackResolver } from './api/feedback.resolver.js';
import { GapsController } from './api/gaps.controller.js';
import { GapsResolver } from './api/gaps.resolver.js';
import { UsageController } from './api/usage.controller.js';
import { UsageResolver } from './api/usage.resolver.js';
import { GapAnswersService } from './curation/gap-answers.service.js';
import { GapDismissalsService } from './curation/gap-dismissals.service.js';
import { FeedbackService } from './feedback/feedback.service.js';
import { GapClosingScan } from './gaps/gap-closing.scan.js';
import { GapGroupingScan } from './gaps/gap-grouping.scan.js';
import { GapListService } from './gaps/gap-list.service.js';
import { QuestionEmbedder } from './gaps/question-embedder.js';
import { QuestionRechecker } from './gaps/question-rechecker.js';
import { AskedQuestionsScan } from './questions/asked-questions.scan.js';
import { QuestionListService } from './questions/question-list.service.js';
import { QuestionPurge, WithdrawnQuestionPurge } from './questions/question-purge.js';
import { ReadableQuestions } from './questions/readable-questions.js';
import { UsageExportService } from './usage/usage-export.service.js';
import { UsageService } from './usage/usage.service.js';

@Module({
  imports: [
    ArtifactsModule,
    AuditModule,
    CorpusModule,
    GroundingModule,
    ModelsModule,
    PlannersModule,
    PolicyModule,
    RetrievalModule,
    TasksModule,
    VaultModule,
  ],
  controllers: [FeedbackController, GapsController, UsageController],
  providers: [
    AskedQuestionsScan,
    FeedbackResolver,
    FeedbackService,
    GapAnswersService,
    GapClosingScan,
    GapDismissalsService,
    GapGroupingScan,
    GapListService,
    GapsResolver,
    QuestionEmbedder,
    QuestionListService,
    QuestionPurge,
    QuestionRechecker,
    ReadableQuestions,
    UsageExportService,
    UsageResolver,
    UsageService,
    WithdrawnQuestionPurge,
  ],
  exports: [ReadableQuestions],
})
export class InsightsModule {}
