import { Module } from '@nestjs/common';
import { CorpusModule } from '../../corpus/index.js';
import { ModelsModule } from '../../models/index.js';
import { DocumentLanguages } from './document-languages.js';
import { QueryUnderstanding } from './query-understanding.js';

@Module({
  imports: [CorpusModule, ModelsModule],
  providers: [DocumentLanguages, QueryUnderstanding],
  exports: [QueryUnderstanding],
})
export class UnderstandingModule {}
