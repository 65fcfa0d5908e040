import { Module } from '@nestjs/common';
import { Registry } from 'prom-client';
import { AuditModule } from '../audit/index.js';
import { ModelsModule } from '../models/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PolicyModule } from '../policy/index.js';
import { ClusterModule } from '../retrieval/index.js';
import { TasksModule } from '../tasks/index.js';
import { MetricsController } from './api/metrics.controller.js';
import { MetricsResolver } from './api/metrics.resolver.js';
import { SloController } from './api/slo.controller.js';
import { SloResolver } from './api/slo.resolver.js';
import { BurnThrottle } from './budget/burn-throttle.js';
import { ErrorBudgetsService } from './budget/error-budgets.service.js';
import { FreezeScan } from './budget/freeze.scan.js';
import { ClassificationScan } from './classification/classification.scan.js';
import { ClassificationsService } from './classification/classifications.service.js';
import { BacklogScan } from './measurement/backlog.scan.js';
import { SloReportsService } from './measurement/slo-reports.service.js';
import { BudgetGauges } from './metrics/budget.gauges.js';
import { ClusterGauges } from './metrics/cluster.gauges.js';
import { MetricsService } from './metrics/metrics.service.js';
import { ModelMetrics } from './metrics/model-metrics.js';
import { ProcessHealth } from './metrics/process-health.js';
import { ProcessGauges } from './metrics/process.gauges.js';
import { RequestMetrics } from './metrics/request-metrics.js';
import { SourceGauges } from './metrics/source.gauges.js';
import { TaskMetrics } from './metrics/task-metrics.js';
import { WorkGauges } from './metrics/work.gauges.js';
import { SloRulesService } from './rules/slo-rules.service.js';

@Module({
  imports: [AuditModule, ClusterModule, ModelsModule, OutboxModule, PolicyModule, TasksModule],
  controllers: [MetricsController, SloController],
  providers: [
    { provide: Registry, useFactory: () => new Registry() },
    BacklogScan,
    BudgetGauges,
    BurnThrottle,
    ClassificationScan,
    ClassificationsService,
    ClusterGauges,
    ErrorBudgetsService,
    FreezeScan,
    MetricsResolver,
    MetricsService,
    ModelMetrics,
    ProcessGauges,
    ProcessHealth,
    RequestMetrics,
    SloReportsService,
    SloResolver,
    SloRulesService,
    SourceGauges,
    TaskMetrics,
    WorkGauges,
  ],
  exports: [ProcessHealth, ErrorBudgetsService],
})
export class SloModule {}
