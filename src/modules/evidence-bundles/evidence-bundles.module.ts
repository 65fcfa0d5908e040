import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { CorpusModule } from '../corpus/index.js';
import { HandoffModule } from '../handoff/index.js';
import { PolicyModule } from '../policy/index.js';
import { TasksModule } from '../tasks/index.js';
import { ToolsModule } from '../tools/index.js';
import { EvidenceController } from './api/evidence.controller.js';
import { EvidenceResolver } from './api/evidence.resolver.js';
import { BundlePayloadBuilder } from './bundle-payload-builder.js';
import { EvidenceBundlesService } from './evidence-bundles.service.js';
import { EvidenceSettings } from './evidence.settings.js';
import { KeyRevocationReplayer, KeyRotationReplayer } from './keys/key-replayers.js';
import { SigningKeysService } from './keys/signing-keys.service.js';
import { SigningSecret } from './keys/signing-secret.js';
import { ReleaseRecordReader } from './release-record-reader.js';
import { ToolReceiptReader } from './tool-receipt-reader.js';

@Module({
  imports: [PolicyModule, CorpusModule, TasksModule, ToolsModule, HandoffModule],
  controllers: [EvidenceController],
  providers: [
    provideSettings(EvidenceSettings),
    BundlePayloadBuilder,
    EvidenceBundlesService,
    EvidenceResolver,
    KeyRevocationReplayer,
    KeyRotationReplayer,
    ReleaseRecordReader,
    SigningKeysService,
    SigningSecret,
    ToolReceiptReader,
  ],
})
export class EvidenceBundlesModule {}
