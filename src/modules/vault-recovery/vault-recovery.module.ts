import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { ArtifactsModule } from '../artifacts/index.js';
import { AuditModule } from '../audit/index.js';
import { CorpusModule } from '../corpus/index.js';
import { TasksModule } from '../tasks/index.js';
import { VaultModule } from '../vault/index.js';
import { CoverageController } from './api/coverage.controller.js';
import { CoverageResolver } from './api/coverage.resolver.js';
import { RecoveredReportsController } from './api/recovered-reports.controller.js';
import { RecoveredReportsResolver } from './api/recovered-reports.resolver.js';
import { RecoveriesController } from './api/recoveries.controller.js';
import { RecoveriesResolver } from './api/recoveries.resolver.js';
import { RecoveredReportPurgeConsumer } from './collection/recovered-report-purge.consumer.js';
import { RecoveredReportsService } from './collection/recovered-reports.service.js';
import { BackfillService } from './coverage/backfill.service.js';
import { BackfillScan } from './coverage/backfill.scan.js';
import { CoverageService } from './coverage/coverage.service.js';
import { ExclusionsService } from './coverage/exclusions.service.js';
import { AbandonedRecoveriesScan } from './import/abandoned-recoveries.scan.js';
import { RecoveryPromotionService } from './import/recovery-promotion.service.js';
import { RecoveriesService } from './import/recoveries.service.js';
import { RecoveryImportService } from './import/recovery-import.service.js';
import { OldTasksScan } from './retention/old-tasks.scan.js';
import { RetentionSettings } from './retention/retention.settings.js';

@Module({
  imports: [AuditModule, CorpusModule, VaultModule, ArtifactsModule, TasksModule],
  controllers: [CoverageController, RecoveredReportsController, RecoveriesController],
  providers: [
    provideSettings(RetentionSettings),
    AbandonedRecoveriesScan,
    BackfillScan,
    BackfillService,
    CoverageResolver,
    CoverageService,
    ExclusionsService,
    OldTasksScan,
    RecoveredReportPurgeConsumer,
    RecoveredReportsResolver,
    RecoveredReportsService,
    RecoveriesResolver,
    RecoveriesService,
    RecoveryImportService,
    RecoveryPromotionService,
  ],
})
export class VaultRecoveryModule {}
