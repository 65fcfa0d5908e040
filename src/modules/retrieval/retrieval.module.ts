import { Module } from '@nestjs/common';
import { provideSettings } from '../../common/settings/setting.js';
import { CorpusModule } from '../corpus/index.js';
import { PolicyModule } from '../policy/index.js';
import { IndexCache } from './indexing/index-cache.js';
import { IndexWarmer } from './indexing/index-warmer.js';
import { Indexer } from './indexing/indexer.js';
import { ReadableIndexes } from './indexing/readable-indexes.js';
import { ModelRankingModule } from './reranking/model-ranking.module.js';
import { RetrievalSettings } from './retrieval.settings.js';
import { Retriever } from './retriever.js';

@Module({
  imports: [CorpusModule, ModelRankingModule, PolicyModule],
  providers: [
    provideSettings(RetrievalSettings),
    Indexer,
    IndexCache,
    IndexWarmer,
    ReadableIndexes,
    Retriever,
  ],
  exports: [Retriever],
})
export class RetrievalModule {}
