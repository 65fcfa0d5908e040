import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { ArtifactsModule } from '../artifacts/index.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { CorpusModule } from '../corpus/index.js';
import { AskBoxController } from './api/ask-box.controller.js';
import { WidgetsController } from './api/widgets.controller.js';
import { WidgetsResolver } from './api/widgets.resolver.js';
import { WidgetDeletion } from './widget-deletion.js';
import { AddressMeter } from './limits/address-meter.js';
import { VisitorQuota } from './limits/visitor-quota.js';
import { WidgetBacklogThrottle } from './limits/widget-backlog-throttle.js';
import { WindowRateLimiter } from './limits/window-rate-limiter.js';
import { VisitorRetentionScan } from './visitor-retention.scan.js';
import { VisitorTokensService } from './visitor-tokens.service.js';
import { VisitorSettings } from './visitor.settings.js';
import { WidgetsService } from './widgets.service.js';

@Module({
  imports: [ArtifactsModule, AuditModule, AuthModule, CorpusModule],
  controllers: [AskBoxController, WidgetsController],
  providers: [
    provideSettings(VisitorSettings),
    AddressMeter,
    VisitorQuota,
    VisitorRetentionScan,
    VisitorTokensService,
    WidgetBacklogThrottle,
    WidgetDeletion,
    WidgetsResolver,
    WidgetsService,
    WindowRateLimiter,
  ],
})
export class WidgetsModule {}
