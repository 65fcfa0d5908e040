import { Module } from '@nestjs/common';
import { CorpusModule } from '../../corpus/index.js';
import { ModelsModule } from '../../models/index.js';
import { DenseModule } from '../dense/dense.module.js';
import { ModelRanking } from './model-ranking.js';
import { Reranker } from './reranker.js';

@Module({
  imports: [CorpusModule, DenseModule, ModelsModule],
  providers: [ModelRanking, Reranker],
  exports: [ModelRanking],
})
export class ModelRankingModule {}
