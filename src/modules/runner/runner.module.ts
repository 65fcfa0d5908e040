import { Module } from '@nestjs/common';
import { ArtifactsModule } from '../artifacts/index.js';
import { CorpusModule } from '../corpus/index.js';
import { GroundingModule } from '../grounding/index.js';
import { HandoffModule } from '../handoff/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PlannersModule } from '../planners/index.js';
import { PolicyModule } from '../policy/index.js';
import { RetrievalModule } from '../retrieval/index.js';
import { TasksModule } from '../tasks/index.js';
import { ToolsModule } from '../tools/index.js';
import { VaultModule } from '../vault/index.js';
import { Heartbeats } from './heartbeats.js';
import { PlanningStateLoader } from './planning/planning-state-loader.js';
import { ToolCalls } from './planning/tool-calls.js';
import { HumanReview } from './planning/human-review.js';
import { PlanningLoop } from './planning/planning-loop.js';
import { PlannerCalls } from './planning/planner-calls.js';
import { BudgetExhaustion } from './planning/budget-exhaustion.js';
import { RunArtifacts } from './run-artifacts.js';
import { LiveRunConsumer, EvaluationRunConsumer } from './run-consumers.js';
import { RunRecovery } from './run-recovery.js';
import { RunRetrieval } from './run-retrieval.js';
import { RunSupervisor } from './run-supervisor.js';
import { Runner } from './runner.js';
import { TaskClaims } from './task-claims.js';
import { TerminalCommit } from './terminal-commit.js';

@Module({
  imports: [
    OutboxModule,
    PolicyModule,
    CorpusModule,
    RetrievalModule,
    GroundingModule,
    PlannersModule,
    VaultModule,
    ArtifactsModule,
    TasksModule,
    ToolsModule,
    HandoffModule,
  ],
  providers: [
    PlanningStateLoader,
    ToolCalls,
    Heartbeats,
    HumanReview,
    LiveRunConsumer,
    PlanningLoop,
    PlannerCalls,
    EvaluationRunConsumer,
    RunArtifacts,
    Runner,
    RunRecovery,
    RunRetrieval,
    RunSupervisor,
    BudgetExhaustion,
    TaskClaims,
    TerminalCommit,
  ],
  exports: [RunRecovery],
})
export class RunnerModule {}
