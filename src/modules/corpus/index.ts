export { CorpusModule } from './corpus.module.js';
export type * from './documents/document-model.js';
