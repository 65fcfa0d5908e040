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
  const passages: Passage[] = [];
  const spans: Passage[] = [];
  const add = (to: Passage[], hit: Hit, { start, end }: Span, score: number) => {
    const document = documentOf.get(hit);
    if (document) to.push({ document, chunkId: hit.chunkId, span: { start, end }, score });
  };
  for (const { hit, probability } of packed.chunks) add(passages, hit, hit, probability);
  for (const { candidate, probability } of packed.units) {
    add(spans, candidate.chunk.hit, candidate.unit, probability);
  }
  return {
    mode: 'sparse',
    candidates: hits.map(({ chunkId, score }) => ({ chunkId, score })),
    passages,
    spans,
    confidence,
    unknownTerms: query.missing.filter(({ isName }) => isName).map(({ written }) => written),
    degradations: [],
  };
}
