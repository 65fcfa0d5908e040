import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { FirstRelease } from './releases/first-release.js';
import { ModelSettings } from './releases/model.settings.js';
import { Releases } from './releases/releases.js';

@Module({
  providers: [provideSettings(ModelSettings), Releases, FirstRelease],
  exports: [Releases, ModelSettings],
})
export class PolicyModule {}
