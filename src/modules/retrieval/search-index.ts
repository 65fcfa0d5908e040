import type { Labels } from '../../common/labels.js';
import type { Principal } from '../auth/index.js';
import type { DocumentRef, PinnedCorpus } from '../corpus/index.js';
import type { EmbeddingModel } from '../policy/index.js';
import type { DenseList } from './dense/dense-lists.js';
import type { SparseIndex } from './sparse/sparse-index.js';

/**
 * The port for words and vectors: what one caller may read of some corpus versions. Nothing else
 * counts in any figure that it gives. A method that cannot give a whole result rejects.
 */
export interface SearchIndex extends WordIndex {
  /** The chunks nearest to each query, by each embedder. */
  nearest(request: NearestRequest): Promise<DenseResult>;
  /** The documents that `keeps` accepts. `rule` is any JSON that is equal only for equal tests. */
  subset(rule: unknown, keeps: DocumentTest): Promise<SearchIndex>;
  /** The values that the documents have for a label. */
  labelValues(name: SelectingLabel): string[];
  /** About `SAMPLED_DOCUMENTS`, evenly spread. The array is the same while the documents are. */
  sample(): DocumentRef[];
}

export interface WordIndex {
  readonly chunkCount: number;
  /**
   * Runs a step that counts terms or searches by words. An index in another process runs the step
   * again until it has fetched all that the step asks for, so the step must have no side effects.
   * That way a step waits a few times in all, not once for each term.
   */
  read<Result>(step: (index: SparseIndex) => Result): Promise<Result>;
}

export const SAMPLED_DOCUMENTS = 10;

/** The labels whose values a question can name. */
export const SELECTING_LABELS = ['product', 'version'] as const;
export type SelectingLabel = (typeof SELECTING_LABELS)[number];

export type DocumentTest = (documentId: string, labels: Labels | undefined) => boolean;

export interface NearestRequest {
  embedders: QueryEmbedder[];
  /** Chunks whose similarities are wanted too, such as those that words found. */
  alsoChunkIds: string[];
  /** How long a few missing vectors may be waited for, by `performance.now()`. */
  waitUntil: number;
  signal: AbortSignal;
}

export interface QueryEmbedder {
  model: EmbeddingModel;
  /**
   * Empty if the model failed. Asking a built-in model downloads it, so this is called only when
   * some document is known to need the model.
   */
  embedQueries(): Promise<QueryVector[]>;
}

export interface QueryVector {
  /** Its place among the queries. */
  query: number;
  vector: Int8Array;
}

export interface DenseResult {
  /** One for each embedder and each query in its language. With none, meaning took no part. */
  lists: DenseList[];
  degradations: string[];
}

export interface IndexBuild {
  /** By `performance.now()`. */
  startedAt: number;
  done: Promise<unknown>;
}

export interface IndexRequest {
  caller: Principal;
  corpora: PinnedCorpus[];
  /** Ids of documents to treat as hidden. */
  exclude?: readonly string[];
  signal: AbortSignal;
}

/** Where the indexes are: in this process's memory, or in a search cluster. */
export abstract class SearchIndexes {
  /** Applies access lists and tombstones as they stand now, before anything is counted or scored. */
  abstract open(request: IndexRequest): Promise<SearchIndex>;

  /** The work that a question would have to wait for, started if need be. */
  abstract pendingBuild(projectId: string, corpus: PinnedCorpus): IndexBuild | undefined;
}
