export { analyse } from './analysis/analyser.js';
export { contextOf } from './analysis/block-context.js';
export { splitSentences } from './analysis/sentences.js';
export type * from './evidence.js';
export { DEFAULT_MIN_CONFIDENCE, RANKER_VERSION } from './ranking/model.js';
export { RetrievalModule } from './retrieval.module.js';
export { type RetrievalRequest, Retriever, RETRIEVER_VERSION } from './retriever.js';
