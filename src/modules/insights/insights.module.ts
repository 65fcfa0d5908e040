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
import { GapAnswers } from './curation/gap-answers.service.js';
import { GapDismissals } from './curation/gap-dismissals.service.js';
import { FeedbackService } from './feedback/feedback.service.js';
import { GapClosingScan } from './gaps/gap-closing.scan.js';
import { GapGroupingScan } from './gaps/gap-grouping.scan.js';
import { GapList } from './gaps/gap-list.service.js';
import { QuestionEmbedder } from './gaps/question-embedder.js';
import { Retrials } from './gaps/retrials.js';
import { AskedQuestionsScan } from './questions/asked-questions.scan.js';
import { QuestionList } from './questions/question-list.service.js';
import { QuestionPurge, WithdrawnQuestionPurge } from './questions/question-purge.js';
import { ReadableQuestions } from './questions/readable-questions.js';
import { UsageExport } from './usage/usage-export.service.js';
import { Usage } from './usage/usage.service.js';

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
    GapAnswers,
    GapClosingScan,
    GapDismissals,
    GapGroupingScan,
    GapList,
    GapsResolver,
    QuestionEmbedder,
    QuestionList,
    QuestionPurge,
    ReadableQuestions,
    Retrials,
    Usage,
    UsageExport,
    UsageResolver,
    WithdrawnQuestionPurge,
  ],
  exports: [ReadableQuestions],
})
export class InsightsModule {}
