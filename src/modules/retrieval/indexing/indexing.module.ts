import { Module } from '@nestjs/common';
import { provideSettings } from '../../../common/settings/setting.js';
import { CorpusModule } from '../../corpus/index.js';
import { ClusterModule } from '../cluster/cluster.module.js';
import { ClusterSettings } from '../cluster/cluster.settings.js';
import { ClusterSearchIndexes } from '../cluster/reading/cluster-search-indexes.js';
import { DenseModule } from '../dense/dense.module.js';
import { RetrievalSettings } from '../retrieval.settings.js';
import { SearchIndexes } from '../search-index.js';
import { IndexCache } from './index-cache.js';
import { IndexWarmer } from './index-warmer.js';
import { Indexer } from './indexer.js';
import { MemorySearchIndexes } from './memory-search-indexes.js';
import { StoredIndexesScan } from './stored-indexes.scan.js';
import { StoredSegments } from './stored-segments.js';

@Module({
  imports: [ClusterModule, CorpusModule, DenseModule],
  providers: [
    provideSettings(RetrievalSettings),
    Indexer,
    IndexCache,
    IndexWarmer,
    StoredIndexesScan,
    StoredSegments,
    MemorySearchIndexes,
    {
      provide: SearchIndexes,
      inject: [ClusterSettings, ClusterSearchIndexes, MemorySearchIndexes],
      useFactory: (settings: ClusterSettings, cluster: SearchIndexes, memory: SearchIndexes) =>
        settings.isEnabled ? cluster : memory,
    },
  ],
  exports: [SearchIndexes],
})
export class IndexingModule {}
