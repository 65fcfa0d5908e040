import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { ArtifactsModule } from '../artifacts/index.js';
import { AuditModule } from '../audit/index.js';
import { CorpusModule } from '../corpus/index.js';
import { HandoffModule } from '../handoff/index.js';
import { InsightsModule } from '../insights/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PolicyModule } from '../policy/index.js';
import { ReadinessModule } from '../retrieval/index.js';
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
import { Conclusion } from './evaluations/conclusion.js';
import { CorpusGate } from './evaluations/corpus-gate.js';
import { EqualTerms } from './evaluations/equal-terms.js';
import { EvaluationDriver } from './evaluations/evaluation-driver.js';
import { EvaluationQueries } from './evaluations/evaluation-queries.service.js';
import { EvaluationRequests } from './evaluations/evaluation-requests.service.js';
import { EvaluationSettings } from './evaluations/evaluation.settings.js';
import { Evaluations } from './evaluations/evaluations.js';
import { Observer } from './evaluations/observer.js';
import { OldEvaluationsScan } from './evaluations/old-evaluations.scan.js';
import { Rehearsals } from './evaluations/rehearsals.js';
import { StalledEvaluations } from './evaluations/stalled-evaluations.js';
import { Trials } from './evaluations/trials.js';
import { CanaryStage } from './gate/canary-stage.js';
import { DecisionQueries } from './gate/decision-queries.service.js';
import { Decisions } from './gate/decisions.js';
import { UngatedReleases } from './gate/ungated-releases.js';
import { GateWatch } from './gate/gate-watch.js';
import { Gate } from './gate/gate.js';
import { OfflineStages } from './gate/offline-stages.js';
import { Promotions } from './gate/promotions.service.js';
import { Rollbacks } from './gate/rollbacks.service.js';
import { PastTasks } from './replay/past-tasks.js';
import { Recordings } from './replay/recordings.js';
import { Replays } from './replay/replays.service.js';
import { CasePurge } from './suites/case-purge.js';
import { FeedbackCases } from './suites/feedback-cases.service.js';
import { ForbiddenNames } from './suites/forbidden-names.js';
import { Precedents } from './suites/precedents.js';
import { RequiredSuites } from './suites/required-suites.service.js';
import { SuiteCatalogue } from './suites/suite-catalogue.service.js';
import { Suites } from './suites/suites.js';

@Module({
  imports: [
    ArtifactsModule,
    AuditModule,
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
    Conclusion,
    CorpusGate,
    DecisionQueries,
    Decisions,
    EqualTerms,
    EvaluationDriver,
    EvaluationQueries,
    EvaluationRequests,
    Evaluations,
    EvaluationsResolver,
    FeedbackCases,
    FeedbackCasesResolver,
    UngatedReleases,
    ForbiddenNames,
    Gate,
    GateResolver,
    GateWatch,
    Observer,
    OfflineStages,
    OldEvaluationsScan,
    PastTasks,
    Precedents,
    Promotions,
    Recordings,
    Rehearsals,
    Replays,
    ReplaysResolver,
    RequiredSuites,
    Rollbacks,
    StalledEvaluations,
    SuiteCatalogue,
    Suites,
    SuitesResolver,
    Trials,
  ],
})
export class ReleaseGateModule {}
