export { analyse } from './analysis/analyser.js';
export { contextOf } from './analysis/block-context.js';
export { splitPreformatted } from './analysis/preformatted.js';
export { splitSentences } from './analysis/sentences.js';
export { DocumentFilterInput, FilterField } from './api/filter.input.js';
export { IsQueries, QueriesField } from './api/queries.js';
export { SearchInput } from './api/search.input.js';
export { SearchResultView } from './api/search.views.js';
export { ClusterIndexes } from './cluster/cluster-indexes.js';
export { ClusterModule } from './cluster/cluster.module.js';
export { ClusterBacklog } from './cluster/feeding/cluster-backlog.js';
export { prefixed, spaceOf } from './dense/embedding-space.js';
export { dot, lengthOf, quantise } from './dense/vectors.js';
export type * from './evidence.js';
export { perSpan } from './per-span.js';
export { inContext } from './pipeline/follow-up.js';
export { FILLERS, QUESTION_PHRASES } from './query/fillers.js';
export { CONFIDENCE_IF_UNMET } from './pipeline/to-evidence.js';
export {
  blockRangeOf,
  blocksAt,
  clip,
  overlaps,
  ownersOf,
  type Place,
  sectionOf,
} from './places/place.js';
export { LEANS_BACK, sentencesOf, wholeSentences } from './places/sentences.js';
export { DEFAULT_MIN_CONFIDENCE, RANKER_VERSION } from './ranking/weights.js';
export { asLabel, readAlone, type ReadPart } from './read-alone.js';
export { hasSearchModels } from './search-models/model-choice.js';
export type { ModelReplies } from './search-models/model-replies.js';
export { RetrievalModule } from './retrieval.module.js';
export { Retriever, RETRIEVER_VERSION } from './retriever.js';
export { type IndexBuild, SearchIndexes } from './search-index.js';
export { SearchUnavailable } from './search-unavailable.js';
export { SearchService } from './search/search.service.js';
export {
  type DocumentFilter,
  isFiltering,
  type LooseFilter,
  tidyFilter,
} from './selection/document-filter.js';
export type { UnderstandingRequest } from './understanding/query-understanding.js';
export { ModelReadiness } from './readiness/model-readiness.js';
export type { Readiness } from './readiness/readiness-rule.js';
export { ReadinessModule } from './readiness/readiness.module.js';
