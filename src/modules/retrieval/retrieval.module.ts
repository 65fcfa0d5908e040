import { Module } from '@nestjs/common';
import { CorpusModule } from '../corpus/index.js';
import { PolicyModule } from '../policy/index.js';
import { SearchController } from './api/search.controller.js';
import { SearchResolver } from './api/search.resolver.js';
import { IndexingModule } from './indexing/indexing.module.js';
import { RankerPin } from './ranker-pin.js';
import { SearchModelsModule } from './search-models/search-models.module.js';
import { Retriever } from './retriever.js';
import { SearchService } from './search/search.service.js';
import { UnderstandingModule } from './understanding/understanding.module.js';

@Module({
  imports: [CorpusModule, IndexingModule, PolicyModule, SearchModelsModule, UnderstandingModule],
  controllers: [SearchController],
  providers: [RankerPin, Retriever, SearchService, SearchResolver],
  exports: [IndexingModule, Retriever, SearchService],
})
export class RetrievalModule {}
