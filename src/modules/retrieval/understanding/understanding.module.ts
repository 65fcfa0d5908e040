import { Module } from '@nestjs/common';
import { CorpusModule } from '../../corpus/index.js';
import { ModelsModule } from '../../models/index.js';
import { DocumentLanguages } from './document-languages.js';
import { Understander } from './understander.js';

@Module({
  imports: [CorpusModule, ModelsModule],
  providers: [DocumentLanguages, Understander],
  exports: [Understander],
})
export class UnderstandingModule {}
