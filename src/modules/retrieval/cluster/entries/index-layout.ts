import { SEGMENT_VERSION } from '../../indexing/segment-format.js';

/** Raise it whenever the same segment would give other entries. A new index is then filled. */
const ENTRY_VERSION = 1;

export const WORDS_INDEX = `words-${SEGMENT_VERSION}-${ENTRY_VERSION}`;

/** Vectors have indexes of their own, so that their arrival rewrites no words. */
export function vectorIndexOf(space: string): string {
  return `vectors-${ENTRY_VERSION}-${space}`;
}

/** A document's row in `cluster_documents`, which each of its entries repeats. */
export interface Stamp {
  number: number;
  checksum: number;
}

/** The two lines of a bulk request. `key` is a chunk's id, or a document's version. */
export function entryOf({ number, checksum }: Stamp, key: string, fields: object): string {
  const entry = { document: number, checksum, key, ...fields };
  return `${JSON.stringify({ index: { _id: `${number}-${key}` } })}\n${JSON.stringify(entry)}\n`;
}

const STAMP_FIELDS = {
  document: { type: 'integer' },
  checksum: { type: 'integer', index: false },
  key: { type: 'keyword' },
};

/** The cluster's own BM25 would count hidden documents, so terms are features with given weights. */
const WORD_FIELDS = {
  terms: { type: 'rank_features' },
  marks: { type: 'text', analyzer: 'whitespace', index_options: 'docs', norms: false },
  payload: { type: 'binary', doc_values: true },
};

const vectorFields = (dimension: number) => ({
  vector: {
    type: 'knn_vector',
    dimension,
    data_type: 'byte',
    space_type: 'cosinesimil',
    method: { name: 'hnsw', engine: 'lucene', parameters: { m: 16, ef_construction: 64 } },
  },
});

/** With no `dimensions`, an index of words. */
export function definitionOf(dimensions: number | null, shards: number): object {
  return {
    settings: {
      number_of_shards: shards,
      auto_expand_replicas: '0-1',
      // Each write asks for its own refresh.
      refresh_interval: '30s',
      // By default, a segment with under a tenth of its entries deleted is never expunged.
      'merge.policy.expunge_deletes_allowed': 0,
      ...(dimensions && { knn: true, 'knn.derived_source.enabled': false }),
    },
    mappings: {
      dynamic: 'strict',
      _source: { enabled: false },
      properties: { ...STAMP_FIELDS, ...(dimensions ? vectorFields(dimensions) : WORD_FIELDS) },
    },
  };
}
