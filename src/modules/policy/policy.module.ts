import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { OutboxModule } from '../outbox/index.js';
import { ReleasesController } from './api/releases.controller.js';
import { ReleasesResolver } from './api/releases.resolver.js';
import { FirstRelease } from './releases/first-release.js';
import { ModelSettings } from './releases/model.settings.js';
import { ReleaseCatalogue } from './releases/release-catalogue.service.js';
import { ReleaseAnnouncer } from './releases/release-changed.js';
import { ReleaseCreation } from './releases/release-creation.js';
import { ReleaseSwitch } from './releases/release-switch.js';
import { Releases } from './releases/releases.js';

@Module({
  imports: [AuditModule, OutboxModule],
  controllers: [ReleasesController],
  providers: [
    provideSettings(ModelSettings),
    FirstRelease,
    ReleaseAnnouncer,
    ReleaseCatalogue,
    ReleaseCreation,
    Releases,
    ReleasesResolver,
    ReleaseSwitch,
  ],
  exports: [ModelSettings, ReleaseCatalogue, Releases, ReleaseSwitch],
})
export class PolicyModule {}
