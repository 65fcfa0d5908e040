import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { CorpusModule } from '../corpus/index.js';
import { HandoffModule } from '../handoff/index.js';
import { PolicyModule } from '../policy/index.js';
import { TasksModule } from '../tasks/index.js';
import { ToolsModule } from '../tools/index.js';
import { EvidenceController } from './api/evidence.controller.js';
import { EvidenceResolver } from './api/evidence.resolver.js';
import { BundlePayload } from './bundle-payload.js';
import { EvidenceBundles } from './evidence-bundles.service.js';
import { EvidenceSettings } from './evidence.settings.js';
import { RevokedSigningKeys, RotatedSigningKeys } from './keys/key-history.js';
import { SigningKeys } from './keys/signing-keys.service.js';
import { SigningSecret } from './keys/signing-secret.js';
import { ReleaseRecords } from './release-records.js';
import { ToolReceipts } from './tool-receipts.js';

@Module({
  imports: [PolicyModule, CorpusModule, TasksModule, ToolsModule, HandoffModule],
  controllers: [EvidenceController],
  providers: [
    provideSettings(EvidenceSettings),
    BundlePayload,
    EvidenceBundles,
    EvidenceResolver,
    ReleaseRecords,
    RevokedSigningKeys,
    RotatedSigningKeys,
    SigningKeys,
    SigningSecret,
    ToolReceipts,
  ],
})
export class EvidenceBundlesModule {}
