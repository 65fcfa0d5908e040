import { Module } from '@nestjs/common';
import { Registry } from 'prom-client';
import { AuditModule } from '../audit/index.js';
import { PolicyModule } from '../policy/index.js';
import { SloController } from './api/slo.controller.js';
import { SloResolver } from './api/slo.resolver.js';
import { BurnThrottle } from './budget/burn-throttle.js';
import { ErrorBudgets } from './budget/error-budgets.service.js';
import { FreezeScan } from './budget/freeze.scan.js';
import { ClassificationScan } from './classification/classification.scan.js';
import { Classifications } from './classification/classifications.service.js';
import { BacklogScan } from './measurement/backlog.scan.js';
import { SloReports } from './measurement/slo-reports.service.js';
import { TaskMetrics } from './metrics/task-metrics.js';
import { SloRules } from './rules/slo-rules.service.js';

@Module({
  imports: [AuditModule, PolicyModule],
  controllers: [SloController],
  providers: [
    { provide: Registry, useFactory: () => new Registry() },
    BacklogScan,
    BurnThrottle,
    ClassificationScan,
    Classifications,
    ErrorBudgets,
    FreezeScan,
    SloReports,
    SloResolver,
    SloRules,
    TaskMetrics,
  ],
  exports: [ErrorBudgets],
})
export class SloModule {}
