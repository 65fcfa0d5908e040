import { Module } from '@nestjs/common';
import { provideSettings } from '../../../common/settings/setting.js';
import { CorpusModule } from '../../corpus/index.js';
import { BuiltInSettings, ModelsModule } from '../../models/index.js';
import { PolicyModule } from '../../policy/index.js';
import { ChunkEmbedder } from './chunk-embedder.js';
import { DenseSearch } from './dense-search.js';
import { DenseSettings } from './dense.settings.js';
import { DocumentLanguages } from './document-languages.js';
import { EmbeddingBacklog } from './embedding-backlog.js';
import { EmbeddingLeases } from './embedding-leases.js';
import { EmbeddingLoop } from './embedding-loop.js';
import { EmbedOnPublication, EmbedOnRelease, EmbeddingBacklogScan } from './embedding-triggers.js';
import { MemoryVectors } from './memory-vectors.js';
import { ModelFetcher } from './model-fetcher.js';
import { ModelPreparation } from './model-preparation.js';
import { StoredVectors } from './stored-vectors.js';
import { UnusedVectorsScan } from './unused-vectors.scan.js';
import { VectorCache } from './vector-cache.js';
import { WantedModels } from './wanted-models.js';

@Module({
  imports: [CorpusModule, ModelsModule, PolicyModule],
  providers: [
    provideSettings(BuiltInSettings),
    provideSettings(DenseSettings),
    ChunkEmbedder,
    DenseSearch,
    DocumentLanguages,
    EmbeddingBacklog,
    EmbeddingBacklogScan,
    EmbeddingLeases,
    EmbeddingLoop,
    EmbedOnPublication,
    EmbedOnRelease,
    MemoryVectors,
    ModelFetcher,
    ModelPreparation,
    StoredVectors,
    UnusedVectorsScan,
    VectorCache,
    WantedModels,
  ],
  exports: [DenseSearch, EmbeddingLoop, MemoryVectors, StoredVectors, WantedModels],
})
export class DenseModule {}
