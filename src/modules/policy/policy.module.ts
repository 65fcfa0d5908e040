import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { OutboxModule } from '../outbox/index.js';
import { ReleasesController } from './api/releases.controller.js';
import { ReleasesResolver } from './api/releases.resolver.js';
import { FirstReleaseSeeder } from './releases/first-release-seeder.js';
import { ModelConfigBuilder } from './releases/model-config-builder.js';
import { ModelSettings } from './releases/model.settings.js';
import { ReleaseCatalogue } from './releases/release-catalogue.service.js';
import { ReleaseAnnouncer } from './releases/release-changed.js';
import { ReleaseWriter } from './releases/release-writer.js';
import { ReleaseSwitch } from './releases/release-switch.js';
import { ReleaseUpgrade } from './releases/release-upgrade.js';
import { ReleaseRepository } from './releases/release.repository.js';
import { SettingsDriftCheck } from './releases/settings-drift-check.js';

@Module({
  imports: [AuditModule, DiscoveryModule, OutboxModule],
  controllers: [ReleasesController],
  providers: [
    provideSettings(ModelSettings),
    FirstReleaseSeeder,
    ModelConfigBuilder,
    ReleaseAnnouncer,
    ReleaseCatalogue,
    ReleaseWriter,
    ReleaseRepository,
    ReleasesResolver,
    ReleaseSwitch,
    ReleaseUpgrade,
    SettingsDriftCheck,
  ],
  exports: [ModelSettings, ReleaseCatalogue, ReleaseRepository, ReleaseSwitch, ReleaseUpgrade],
})
export class PolicyModule {}
