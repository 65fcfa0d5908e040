import { Logger, Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { ModelSettings, PolicyModule } from '../policy/index.js';
import { BuiltInModels } from './built-in/built-in-models.js';
import { BuiltInSettings } from './built-in/built-in.settings.js';
import { ModelLookup } from './built-in/model-lookup.js';
import { ChatClient } from './chat/chat-client.js';
import { Embedder } from './embedder.js';
import { EmbeddingClient } from './embedding-client.js';
import { Entailer } from './entailer.js';
import { ModelKeys } from './model-keys.settings.js';
import { PairScorer } from './pair-scorer.js';
import { RerankClient } from './rerank-client.js';
import { RewriteClient } from './rewrite/rewrite-client.js';
import { ModelCalls } from './transport/model-calls.js';

@Module({
  imports: [PolicyModule],
  providers: [
    provideSettings(ModelKeys),
    provideSettings(BuiltInSettings),
    {
      provide: BuiltInModels,
      inject: [BuiltInSettings, ModelSettings],
      useFactory: (settings: BuiltInSettings, { runsBuiltIn }: ModelSettings) =>
        new BuiltInModels(settings, runsBuiltIn, new Logger(BuiltInModels.name)),
    },
    Embedder,
    PairScorer,
    Entailer,
    ModelCalls,
    ModelLookup,
    ChatClient,
    EmbeddingClient,
    RerankClient,
    RewriteClient,
  ],
  exports: [BuiltInModels, Embedder, Entailer, PairScorer, ChatClient, RerankClient, RewriteClient],
})
export class ModelsModule {}
