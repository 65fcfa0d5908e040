import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { ArtifactsModule } from '../artifacts/index.js';
import { AuditModule } from '../audit/index.js';
import { OutboxModule } from '../outbox/index.js';
import { RunnerModule } from '../runner/index.js';
import { TasksModule } from '../tasks/index.js';
import { VaultModule } from '../vault/index.js';
import { AbandonedRunRecovery } from './abandoned-run-recovery.js';
import { ReconciliationController } from './api/reconciliation.controller.js';
import { ReconciliationResolver } from './api/reconciliation.resolver.js';
import { FindingGauges } from './finding.gauges.js';
import { FindingsService } from './findings.service.js';
import { Reconciler } from './reconciler.js';
import { ReconciliationSettings } from './reconciliation.settings.js';
import { DamagedArtifactsScan } from './scans/damaged-artifacts.scan.js';
import { ExpiredLeasesScan } from './scans/expired-leases.scan.js';
import { ForgottenTasksScan } from './scans/forgotten-tasks.scan.js';
import { LaggingStreamsScan } from './scans/lagging-streams.scan.js';
import { LostMessagesScan } from './scans/lost-messages.scan.js';
import { OldFindingsScan } from './scans/old-findings.scan.js';
import { OldMessagesScan } from './scans/old-messages.scan.js';
import { StrandedCancellationsScan } from './scans/stranded-cancellations.scan.js';
import { UncommittedArtifactsScan } from './scans/uncommitted-artifacts.scan.js';
import { UnpublishedMessagesScan } from './scans/unpublished-messages.scan.js';

const scans = [
  DamagedArtifactsScan,
  ExpiredLeasesScan,
  ForgottenTasksScan,
  LaggingStreamsScan,
  LostMessagesScan,
  OldFindingsScan,
  OldMessagesScan,
  StrandedCancellationsScan,
  UncommittedArtifactsScan,
  UnpublishedMessagesScan,
];

@Module({
  imports: [AuditModule, OutboxModule, VaultModule, ArtifactsModule, TasksModule, RunnerModule],
  controllers: [ReconciliationController],
  providers: [
    ...scans,
    provideSettings(ReconciliationSettings),
    AbandonedRunRecovery,
    FindingGauges,
    FindingsService,
    Reconciler,
    ReconciliationResolver,
  ],
})
export class ReconciliationModule {}
