import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_PIPE } from '@nestjs/core';
import { InputPipe } from '../common/api/validation.js';
import { ProblemFilter } from '../common/http/problem.filter.js';
import { InfrastructureModule } from '../common/infrastructure.module.js';
import type { RoleName } from '../common/process-role.js';
import { AuthModule } from '../modules/auth/index.js';
import { CorpusModule } from '../modules/corpus/index.js';
import { EvidenceBundlesModule } from '../modules/evidence-bundles/index.js';
import { FreshnessModule } from '../modules/freshness/index.js';
import { HandoffModule } from '../modules/handoff/index.js';
import { InsightsModule } from '../modules/insights/index.js';
import { McpModule } from '../modules/mcp/index.js';
import { ModelsModule } from '../modules/models/index.js';
import { OutboxModule } from '../modules/outbox/index.js';
import { PlannersModule } from '../modules/planners/index.js';
import { PolicyModule } from '../modules/policy/index.js';
import { ReconciliationModule } from '../modules/reconciliation/index.js';
import { VaultRecoveryModule } from '../modules/vault-recovery/index.js';
import { ReleaseGateModule } from '../modules/release-gate/index.js';
import { RetrievalModule } from '../modules/retrieval/index.js';
import { RunnerModule } from '../modules/runner/index.js';
import { SloModule } from '../modules/slo/index.js';
import { SourcesModule } from '../modules/sources/index.js';
import { TasksModule } from '../modules/tasks/index.js';
import { ToolsModule } from '../modules/tools/index.js';
import { VaultModule } from '../modules/vault/index.js';
import { WebhooksModule } from '../modules/webhooks/index.js';
import { WidgetsModule } from '../modules/widgets/index.js';
import { ConsoleModule } from './console.module.js';
import { GraphqlApiModule } from './graphql-api.module.js';
import { HealthController } from './health.controller.js';

@Module({
  imports: [
    AuthModule,
    OutboxModule,
    PolicyModule,
    ModelsModule,
    CorpusModule,
    SourcesModule,
    RetrievalModule,
    PlannersModule,
    VaultModule,
    TasksModule,
    ToolsModule,
    HandoffModule,
    WebhooksModule,
    EvidenceBundlesModule,
    FreshnessModule,
    SloModule,
    RunnerModule,
    ReconciliationModule,
    VaultRecoveryModule,
    ReleaseGateModule,
    InsightsModule,
    WidgetsModule,
  ],
  controllers: [HealthController],
  providers: [
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_PIPE, useClass: InputPipe },
  ],
})
export class AppModule {
  static for(role: RoleName): DynamicModule {
    const api = role === 'worker' ? [] : [GraphqlApiModule, ConsoleModule, McpModule];
    return { module: AppModule, imports: [InfrastructureModule.for(role), ...api] };
  }
}
