import { termId } from '../analysis/term-id.js';
import { dot, logistic } from '../ranking/arithmetic.js';
import type { SearchTerm, SparseIndex } from '../sparse/sparse-index.js';
import { type ConceptKind, type Mention, mentionsOf } from './mentions.js';
import { type Cues, cuesOf } from './cues.js';
import { EVERYDAY_WORDS } from './everyday-words.js';
import { correctSpelling } from './spelling.js';
import { rarityOf, termFeaturesOf, type Usage, weightOf } from './term-weights.js';
import { AS_WRITTEN, type Rewording, rewordingsOf } from './thesaurus.js';

export interface Concept extends Usage, SearchTerm {
  isCorrected: boolean;
  /** The question's own term comes first, and then its synonyms. */
  forms: { id: number; strength: number; term: string }[];
  features: number[];
  /** The chance that the answer's passage holds it. */
  necessity: number;
}

/** A question, read against what the caller may see of a corpus. */
export interface Query {
  cues: Cues;
  /** What can be searched for, in the question's order. */
  concepts: Concept[];
  /** What no readable document holds in any form. */
  missing: Concept[];
}

interface Reading {
  index: SparseIndex;
  termWeights: number[];
  /** How many terms the question has. */
  length: number;
}

/** A set of concepts is one 32-bit mask. A longer question loses its weakest terms. */
const MAX_CONCEPTS = 32;
const MAX_CORRECTIONS = 3;
const SYNONYM_STRENGTH = 0.7;
/** These help where a corpus has them, and say nothing where it does not. */
const OPTIONAL: ConceptKind[] = ['form', 'capitals', 'joined', 'grammar', 'measure'];

export function readQuery(question: string, index: SparseIndex, termWeights: number[]): Query {
  const rewordings = rewordingsOf(question);
  const chunksWith = (term: string) => index.chunksWith(termId(term));
  const isKnown = (term: string) => chunksWith(term) > 0;
  const mentions = mentionsOf(question).filter(
    ({ kind, term }) =>
      !OPTIONAL.includes(kind) || isKnown(term) || rewordings.get(term)?.alternatives.some(isKnown),
  );
  const suspects = mentions
    .filter(
      (each) => mayBeMistyped(each) && !rewordings.has(each.term) && chunksWith(each.term) <= 1,
    )
    .sort((one, other) => chunksWith(one.term) - chunksWith(other.term))
    .slice(0, MAX_CORRECTIONS);
  const all = mentions.map((mention) =>
    toConcept(
      mention,
      suspects.includes(mention) ? correctSpelling(mention.written, index) : null,
      rewordings.get(mention.term) ?? AS_WRITTEN,
      { index, termWeights, length: mentions.length },
    ),
  );
  const isFound = ({ statistics, forms }: Concept) => statistics.chunks > 0 || forms.length > 1;
  const strongest = all.filter(isFound).sort((one, other) => other.weight - one.weight);
  const kept = new Set(strongest.slice(0, MAX_CONCEPTS));
  return {
    cues: cuesOf(question),
    concepts: all.filter((concept) => kept.has(concept)),
    missing: all.filter((concept) => !isFound(concept)),
  };
}

function mayBeMistyped({ kind, term }: Mention): boolean {
  return (kind === 'word' && !EVERYDAY_WORDS.has(term)) || kind === 'identifier';
}

function toConcept(
  { kind, written, isName, before, after, term: typed }: Mention,
  corrected: string | null,
  { alternatives, isEveryday, inIdiom }: Rewording,
  reading: Reading,
): Concept {
  const { index, termWeights } = reading;
  const term = corrected ?? typed;
  const statistics = index.statistics(termId(term));
  const rarity = rarityOf(statistics.chunks, index);
  const forms = [{ id: termId(term), term, strength: 1 }];
  // A word that one chunk holds may be meant after all.
  if (corrected && index.chunksWith(termId(typed)) > 0) {
    forms.push({ id: termId(typed), term: typed, strength: 1 });
  }
  let synonymChunks = 0;
  for (const synonym of alternatives) {
    const chunks = index.chunksWith(termId(synonym));
    if (chunks === 0 || synonym === term) continue;
    const strength = SYNONYM_STRENGTH * Math.min(1, rarityOf(chunks, index) / rarity);
    forms.push({ id: termId(synonym), term: synonym, strength });
    synonymChunks = Math.max(synonymChunks, chunks);
  }
  const usage = {
    term,
    kind,
    written,
    isName,
    before,
    after,
    statistics,
    synonymChunks,
    isEveryday,
    inIdiom,
  };
  const features = termFeaturesOf(usage, reading);
  const necessity = logistic(dot(termWeights, features));
  const weight = weightOf(kind, necessity, rarity);
  return Object.assign(usage, {
    isCorrected: corrected !== null,
    forms,
    features,
    necessity,
    weight,
  });
}
