export { RetrievalModule } from './retrieval.module.js';
export type * from './evidence.js';
