import { analyse } from '../analysis/analyser.js';
import { termId } from '../analysis/term-id.js';
import type { SearchTerm, SparseIndex, TermStatistics } from '../sparse/sparse-index.js';
import { type Mention, mentionsOf } from './concepts.js';
import { type Cues, cuesOf } from './cues.js';
import { correctSpelling } from './spelling.js';
import { importanceOf, TERM_WEIGHTS } from './term-weights.js';
import { rewordingsOf } from './thesaurus.js';

export interface Concept extends Mention, SearchTerm {
  statistics: TermStatistics;
  isCorrected: boolean;
  /** The question's own term comes first, and then its synonyms. */
  forms: { id: number; strength: number; term: string }[];
}

/** A question, read against what the caller may see of a corpus. */
export interface Query {
  cues: Cues;
  /** What can be searched for, in the question's order. */
  concepts: Concept[];
  /** What no readable document holds in any form. */
  missing: Concept[];
}

/** A set of concepts is one 32-bit mask. A longer question loses its weakest terms. */
export const MAX_CONCEPTS = 32;
const MAX_CORRECTIONS = 3;
/** Counting as if the corpus had these further chunks keeps rarity meaningful in a tiny one. */
const PRIOR_CHUNKS = 20;

export function readQuery(question: string, index: SparseIndex): Query {
  const synonyms = synonymsByTerm(question);
  let corrections = 0;
  const all = mentionsOf(question).flatMap((mention) => {
    const isKnown = index.statistics(termId(mention.term)).chunks > 0;
    if (!isKnown && mention.kind === 'joined') return [];
    const alternatives = synonyms.get(mention.term) ?? [];
    const mayBeTypo = !isKnown && alternatives.length === 0 && isCorrectable(mention);
    const corrected =
      mayBeTypo && corrections++ < MAX_CORRECTIONS ? correctSpelling(mention.written, index) : null;
    return [toConcept(mention, corrected, alternatives, index)];
  });
  const isFound = ({ statistics, forms }: Concept) => statistics.chunks > 0 || forms.length > 1;
  const strongest = all.filter(isFound).sort((one, other) => other.weight - one.weight);
  const kept = new Set(strongest.slice(0, MAX_CONCEPTS));
  return {
    cues: cuesOf(question),
    concepts: all.filter((concept) => kept.has(concept)),
    missing: all.filter((concept) => !isFound(concept)),
  };
}

function isCorrectable({ kind }: Mention): boolean {
  return kind === 'word' || kind === 'identifier';
}

function toConcept(
  mention: Mention,
  corrected: string | null,
  synonyms: string[],
  index: SparseIndex,
): Concept {
  const rarity = ({ chunks }: TermStatistics) =>
    Math.log((index.chunkCount + PRIOR_CHUNKS + 1) / (chunks + 0.5));
  const term = corrected ?? mention.term;
  const statistics = index.statistics(termId(term));
  const forms = [{ id: termId(term), strength: 1, term }];
  for (const synonym of synonyms) {
    const its = index.statistics(termId(synonym));
    if (its.chunks === 0 || synonym === term) continue;
    const strength = TERM_WEIGHTS.synonym * Math.min(1, rarity(its) / rarity(statistics));
    forms.push({ id: termId(synonym), strength, term: synonym });
  }
  const weight = importanceOf(mention, statistics, rarity(statistics));
  return { ...mention, term, statistics, isCorrected: corrected !== null, forms, weight };
}

function synonymsByTerm(question: string): Map<string, string[]> {
  const synonyms = new Map<string, string[]>();
  for (const { phrase, alternatives } of rewordingsOf(question)) {
    const terms = analyse(phrase);
    const pairs = terms.filter((term) => term.length > 1);
    for (const term of pairs.length > 0 ? pairs : terms) {
      synonyms.set(term, [...new Set([...(synonyms.get(term) ?? []), ...alternatives])]);
    }
  }
  return synonyms;
}
