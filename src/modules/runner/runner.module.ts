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
import { Deliberations } from './planning/deliberations.js';
import { GatedCalls } from './planning/gated-calls.js';
import { HumanHandover } from './planning/human-handover.js';
import { PlanningLoop } from './planning/planning-loop.js';
import { Proposals } from './planning/proposals.js';
import { SpentBudget } from './planning/spent-budget.js';
import { RunArtifacts } from './run-artifacts.js';
import { LiveRuns, Rehearsals } from './run-orders.js';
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
    Deliberations,
    GatedCalls,
    Heartbeats,
    HumanHandover,
    LiveRuns,
    PlanningLoop,
    Proposals,
    Rehearsals,
    RunArtifacts,
    Runner,
    RunRecovery,
    RunRetrieval,
    RunSupervisor,
    SpentBudget,
    TaskClaims,
    TerminalCommit,
  ],
  exports: [RunRecovery],
})
export class RunnerModule {}
