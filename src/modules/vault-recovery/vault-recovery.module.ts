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
import { RecoveredReportPurge } from './collection/recovered-report-purge.js';
import { RecoveredReports } from './collection/recovered-reports.service.js';
import { Backfill } from './coverage/backfill.js';
import { BackfillScan } from './coverage/backfill.scan.js';
import { Coverage } from './coverage/coverage.service.js';
import { Exclusions } from './coverage/exclusions.service.js';
import { AbandonedRecoveriesScan } from './import/abandoned-recoveries.scan.js';
import { Promotion } from './import/promotion.js';
import { Recoveries } from './import/recoveries.service.js';
import { RecoveryImport } from './import/recovery-import.js';
import { OldTasksScan } from './retention/old-tasks.scan.js';
import { RetentionSettings } from './retention/retention.settings.js';

@Module({
  imports: [AuditModule, CorpusModule, VaultModule, ArtifactsModule, TasksModule],
  controllers: [CoverageController, RecoveredReportsController, RecoveriesController],
  providers: [
    provideSettings(RetentionSettings),
    AbandonedRecoveriesScan,
    Backfill,
    BackfillScan,
    Coverage,
    CoverageResolver,
    Exclusions,
    OldTasksScan,
    Promotion,
    RecoveredReportPurge,
    RecoveredReports,
    RecoveredReportsResolver,
    Recoveries,
    RecoveriesResolver,
    RecoveryImport,
  ],
})
export class VaultRecoveryModule {}
