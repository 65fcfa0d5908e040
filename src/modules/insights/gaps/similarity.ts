import { analyse, dot, FILLERS, lengthOf, QUESTION_PHRASES } from '../../retrieval/index.js';

/**
 * For each embedder, the cosine from which two wordings count as one question. `npm run bench:gaps`
 * measures them.
 */
export const THRESHOLDS: Readonly<Record<string, number>> = {
  'ibm-granite/granite-embedding-107m-multilingual': 0.8,
  'sentence-transformers/all-mpnet-base-v2': 0.6,
  'sentence-transformers/all-MiniLM-L6-v2': 0.65,
};
const WORDS_THRESHOLD = 0.55;

export interface Embedding {
  /** Only vectors of one space can be compared. */
  space: string;
  threshold: number;
  values: Int8Array;
}

/** A question, prepared for comparison with others. */
export interface Wording {
  terms: ReadonlySet<string>;
  /** The terms of its names, numbers and identifiers. */
  names: readonly string[];
  /** The best embedder's comes first. */
  embeddings: readonly (Embedding & { length: number })[];
}

/** A word with a digit or an underscore, an option, or a capital that does not just open a sentence. */
const NAME = /\b\w*[\d_]\w*|--\w[\w-]*|\b\w+[A-Z]\w*|(?<!^|[.?!] )\b[A-Z]\w+/g;

export function wordingOf(text: string, embeddings: Embedding[]): Wording {
  const topical = (words: string) => analyse(words).filter((term) => !FILLERS.has(term));
  return {
    terms: new Set(topical(text.replace(QUESTION_PHRASES, ' '))),
    names: topical(text.match(NAME)?.join(' ') ?? ''),
    embeddings: embeddings.map((embedding) => ({
      ...embedding,
      length: lengthOf(embedding.values),
    })),
  };
}

/**
 * Whether each wording has a name that the other lacks. An embedder hardly tells "on Windows" from
 * "on macOS", or 502 from 403.
 */
export function nameDifferentThings(first: Wording, second: Wording): boolean {
  const hasOwnName = (some: Wording, rest: Wording) =>
    some.names.some((name) => !rest.terms.has(name));
  return hasOwnName(first, second) && hasOwnName(second, first);
}

/**
 * Scores two wordings with the best embedder that has read both, or else by shared words. The score
 * is 0 at that method's threshold and 1 for the same text, so that scores from different embedders
 * can be averaged.
 */
export function similarity(first: Wording, second: Wording): number {
  for (const { space, threshold, values, length } of first.embeddings) {
    const peer = second.embeddings.find((embedding) => embedding.space === space);
    if (peer) return scaled(dot(values, peer.values) / (length * peer.length), threshold);
  }
  let shared = 0;
  for (const term of first.terms) if (second.terms.has(term)) shared++;
  return scaled(
    shared && shared / Math.sqrt(first.terms.size * second.terms.size),
    WORDS_THRESHOLD,
  );
}

function scaled(cosine: number, threshold: number): number {
  return (cosine - threshold) / (1 - threshold);
}
