import type { Span, StoredDocument } from '../../corpus/index.js';
import { chunkText } from '../dense/chunk-text.js';
import type { Evidence, Passage } from '../evidence.js';
import type { Candidate } from '../ranking/candidates.js';
import type { PackedEvidence } from '../ranking/pack-evidence.js';
import type { Hit } from '../sparse/sparse-index.js';
import { type PassageText, type UnmetCondition, unmetCondition } from './conditions.js';
import type { PipelineResult } from './pipeline.js';
import type { Queries } from './queries.js';
import { unitText } from './unit-text.js';

/** A rule is wrong now and then, and a passage about another case may hold for this one too. */
export const CONFIDENCE_IF_UNMET = 0.1;

/** `documents` go with `packed.chunks`. One that was erased a moment ago is null, and is left out. */
export function toEvidence(
  { queries, ranking, byModels, decision }: PipelineResult,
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
  const best = packed.units[0]?.candidate;
  const source = best && documentOf.get(best.chunk.hit);
  const unmet = source ? unmetIn(queries, textAt(source, best)) : null;
  return {
    mode: byModels?.meaning.isKnown ? 'hybrid' : 'sparse',
    candidates: ranking.hits.map(({ chunkId, score }) => ({ chunkId, score })),
    passages,
    spans,
    confidence: Math.min(decision.confidence, unmet ? CONFIDENCE_IF_UNMET : 1),
    unknownTerms: decision.unknownNames,
    ...(unmet && { unmet }),
    degradations: [],
  };
}

/** A follow-up keeps the conditions of the questions that it leans on, unless it has its own. */
function unmetIn(
  { asked, texts, restatedBy }: Queries,
  passage: PassageText,
): UnmetCondition | null {
  const unmet = unmetCondition(asked, passage);
  return unmet ?? (restatedBy === 'conversation' ? unmetCondition(texts[0], passage) : null);
}

/** Few questions have a condition, so the text is made only when a rule reads it. */
function textAt(document: StoredDocument, { unit, chunk: { hit } }: Candidate): PassageText {
  return {
    get near() {
      const section = document.sections[hit.section];
      return [document.title, ...(section?.headings ?? []), unitText(document, unit)].join('\n');
    },
    get around() {
      const chunk = document.chunks[hit.position];
      return [document.documentId, chunk ? chunkText(document, chunk) : '', this.near].join('\n');
    },
  };
}
