import { Module } from '@nestjs/common';
import { provideSettings } from '../../../common/settings/setting.js';
import { CorpusModule } from '../../corpus/index.js';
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
  imports: [CorpusModule, DenseModule],
  providers: [
    provideSettings(RetrievalSettings),
    Indexer,
    IndexCache,
    IndexWarmer,
    StoredIndexesScan,
    StoredSegments,
    { provide: SearchIndexes, useClass: MemorySearchIndexes },
  ],
  exports: [SearchIndexes],
})
export class IndexingModule {}
