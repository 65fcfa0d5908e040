import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { ArtifactsModule } from '../artifacts/index.js';
import { AuditModule } from '../audit/index.js';
import { CorpusModule } from '../corpus/index.js';
import { HandoffModule } from '../handoff/index.js';
import { InsightsModule } from '../insights/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PolicyModule } from '../policy/index.js';
import { ClusterModule, ReadinessModule } from '../retrieval/index.js';
import { SloModule } from '../slo/index.js';
import { TasksModule } from '../tasks/index.js';
import { ToolsModule } from '../tools/index.js';
import { EvaluationsController } from './api/evaluations.controller.js';
import { EvaluationsResolver } from './api/evaluations.resolver.js';
import { FeedbackCasesController } from './api/feedback-cases.controller.js';
import { FeedbackCasesResolver } from './api/feedback-cases.resolver.js';
import { GateController } from './api/gate.controller.js';
import { GateResolver } from './api/gate.resolver.js';
import { ReplaysController } from './api/replays.controller.js';
import { ReplaysResolver } from './api/replays.resolver.js';
import { SuitesController } from './api/suites.controller.js';
import { SuitesResolver } from './api/suites.resolver.js';
import { BuiltInSuite } from './built-in/built-in-suite.js';
import { EvaluationFinisher } from './evaluations/evaluation-finisher.js';
import { CorpusGate } from './evaluations/corpus-gate.js';
import { SearchModeSelector } from './evaluations/search-mode-selector.js';
import { EvaluationDriver } from './evaluations/evaluation-driver.js';
import { EvaluationQueriesService } from './evaluations/evaluation-queries.service.js';
import { EvaluationRequestsService } from './evaluations/evaluation-requests.service.js';
import { EvaluationSettings } from './evaluations/evaluation.settings.js';
import { EvaluationStore } from './evaluations/evaluation-store.js';
import { TaskObserver } from './evaluations/task-observer.js';
import { OldEvaluationsScan } from './evaluations/old-evaluations.scan.js';
import { TrialSubmitter } from './evaluations/trial-submitter.js';
import { EvaluationWatchdog } from './evaluations/evaluation-watchdog.js';
import { TrialRunner } from './evaluations/trial-runner.js';
import { CanaryStage } from './gate/canary-stage.js';
import { DecisionQueriesService } from './gate/decision-queries.service.js';
import { DecisionStore } from './gate/decision-store.js';
import { UngatedReleaseRecorder } from './gate/ungated-release-recorder.js';
import { GateScheduler } from './gate/gate-scheduler.js';
import { ReleaseGate } from './gate/release-gate.js';
import { OfflineStages } from './gate/offline-stages.js';
import { PromotionsService } from './gate/promotions.service.js';
import { RollbacksService } from './gate/rollbacks.service.js';
import { PastTaskSampler } from './replay/past-task-sampler.js';
import { RecordingReader } from './replay/recording-reader.js';
import { ReplaysService } from './replay/replays.service.js';
import { CasePurge } from './suites/case-purge.js';
import { FeedbackCasesService } from './suites/feedback-cases.service.js';
import { ForbiddenNameValidator } from './suites/forbidden-name-validator.js';
import { SourceTaskReader } from './suites/source-task-reader.js';
import { RequiredSuitesService } from './suites/required-suites.service.js';
import { SuitesService } from './suites/suites.service.js';
import { SuiteStore } from './suites/suite-store.js';

@Module({
  imports: [
    ArtifactsModule,
    AuditModule,
    ClusterModule,
    CorpusModule,
    HandoffModule,
    InsightsModule,
    OutboxModule,
    PolicyModule,
    ReadinessModule,
    SloModule,
    TasksModule,
    ToolsModule,
  ],
  controllers: [
    EvaluationsController,
    FeedbackCasesController,
    GateController,
    ReplaysController,
    SuitesController,
  ],
  providers: [
    provideSettings(EvaluationSettings),
    BuiltInSuite,
    CanaryStage,
    CasePurge,
    CorpusGate,
    DecisionQueriesService,
    DecisionStore,
    EvaluationDriver,
    EvaluationFinisher,
    EvaluationQueriesService,
    EvaluationRequestsService,
    EvaluationsResolver,
    EvaluationStore,
    EvaluationWatchdog,
    FeedbackCasesResolver,
    FeedbackCasesService,
    ForbiddenNameValidator,
    GateResolver,
    GateScheduler,
    OfflineStages,
    OldEvaluationsScan,
    PastTaskSampler,
    PromotionsService,
    RecordingReader,
    ReleaseGate,
    ReplaysResolver,
    ReplaysService,
    RequiredSuitesService,
    RollbacksService,
    SearchModeSelector,
    SourceTaskReader,
    SuitesResolver,
    SuitesService,
    SuiteStore,
    TaskObserver,
    TrialRunner,
    TrialSubmitter,
    UngatedReleaseRecorder,
  ],
})
export class ReleaseGateModule {}
