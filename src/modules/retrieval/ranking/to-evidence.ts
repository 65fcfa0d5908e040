import type { Span, StoredDocument } from '../../corpus/index.js';
import type { Evidence, Passage } from '../evidence.js';
import type { Hit } from '../sparse/sparse-index.js';
import type { PackedEvidence } from './pack-evidence.js';
import type { Ranking } from './rank.js';

/** `documents` go with `packed.chunks`. One that was erased a moment ago is null, and is left out. */
export function toEvidence(
  { hits, confidence, query }: Ranking,
  packed: PackedEvidence,
  documents: (StoredDocument | null)[],
): Evidence {
  const documentOf = new Map(packed.chunks.map(({ hit }, at) => [hit, documents[at]]));
  const passage = (hit: Hit, { start, end }: Span, score: number): Passage[] => {
    const document = documentOf.get(hit);
    return document ? [{ document, chunkId: hit.chunkId, span: { start, end }, score }] : [];
  };
  return {
    mode: 'sparse',
    candidates: hits.map(({ chunkId, score }) => ({ chunkId, score })),
    passages: packed.chunks.flatMap(({ hit, probability }) => passage(hit, hit, probability)),
    spans: packed.units.flatMap(({ candidate: { chunk, unit }, probability }) =>
      passage(chunk.hit, unit, probability),
    ),
    confidence,
    unknownTerms: query.missing.filter(({ isName }) => isName).map(({ written }) => written),
    degradations: [],
  };
}
