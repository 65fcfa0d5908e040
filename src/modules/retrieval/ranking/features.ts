import { TRAIT } from '../analysis/traits.js';
import type { Cues } from '../query/cues.js';
import type { Query } from '../query/query.js';
import type { Candidate } from './candidates.js';
import type { Matcher } from './matcher.js';

/** What the features know of the question. */
export interface Asked {
  cues: Cues;
  /** The share of the question that some concepts carry. */
  share: (bits: number) => number;
  /** The same, weighted towards concepts that few of the candidates have. */
  telling: (bits: number) => number;
  /** The share of the names in the question. */
  named: (bits: number) => number;
}

type Feature = (candidate: Candidate, asked: Asked) => number;

const has = ({ unit }: Candidate, trait: number) => (unit.traits & trait ? 1 : 0);
const is = ({ unit }: Candidate, kind: string) => (unit.kind === kind ? 1 : 0);

/** Everything that the ranker weighs. The names appear in `footnote search --explain`. */
export const FEATURES = {
  chunkScore: (c) => c.chunk.relativeScore,
  chunkRank: (c) => 1 / (1 + c.chunk.rank),
  documentScore: (c) => c.chunk.relativeDocumentScore,
  chunkCover: (c, q) => q.share(c.chunk.exact),
  chunkSynonyms: (c, q) => q.share(c.chunk.loose & ~c.chunk.exact),

  cover: (c, q) => q.share(c.own.exact),
  coverWithContext: (c, q) => q.share(c.own.exact | c.context),
  coverBeyondContext: (c, q) => q.share(c.own.exact & ~c.context),
  tellingCover: (c, q) => q.telling(c.own.exact),
  tellingWithContext: (c, q) => q.telling(c.own.exact | c.context),
  namesWithContext: (c, q) => q.named(c.own.exact | c.context),
  namesInSubject: (c, q) => q.named(c.subject.exact | c.chunk.heading.exact),
  synonyms: (c, q) => q.share((c.own.loose | c.looseContext) & ~(c.own.exact | c.context)),
  phrase: (c, q) => q.share(c.phrased),
  window: (c) => c.window,
  density: (c) => c.own.precision,
  noMatch: (c) => (c.own.loose === 0 ? 1 : 0),
  blockCover: (c, q) => q.share(c.block | c.context),
  previousAdds: (c, q) => q.share(c.previous.exact & ~(c.own.exact | c.context)),
  nextAdds: (c, q) => q.share(c.next.exact & ~(c.own.exact | c.context)),
  earlierAdds: (c, q) => q.share(c.earlier & ~(c.own.exact | c.context)),
  firstMention: (c, q) => q.share(c.own.exact & ~c.earlier),
  refersBack: (c, q) => has(c, TRAIT.backReference) * q.share(c.previous.exact & ~c.own.exact),

  subjectCover: (c, q) => q.share(c.subject.exact),
  subjectPrecision: (c) => c.subject.precision,
  subjectIsAsked: (c, q) => c.subject.precision * q.share(c.subject.exact),
  leadCover: (c, q) => q.share(c.lead.exact & ~c.own.exact),
  headingCover: (c, q) => q.share(c.chunk.heading.exact),
  headingPrecision: (c) => c.chunk.heading.precision,
  titleCover: (c, q) => q.share(c.chunk.title.exact),
  titlePrecision: (c) => c.chunk.title.precision,

  length: (c) => Math.log1p(c.unit.terms.length) / 4,
  fragment: (c) => (c.unit.terms.length < 4 ? 1 : 0),
  opensBlock: (c) => (c.unit.position === 0 ? 1 : 0),
  opensSection: (c) => (c.place === 1 && c.chunk.hit.units[0]?.kind === 'heading' ? 1 : 0),
  definition: (c) => is(c, 'definition'),
  row: (c) => is(c, 'row'),
  item: (c) => is(c, 'item'),
  code: (c) => is(c, 'code'),
  codeAfterMatch: (c, q) => is(c, 'code') * q.share(c.previous.loose),
  pointer: (c) => has(c, TRAIT.pointer),
  introduction: (c) => has(c, TRAIT.introduction),
  question: (c) => has(c, TRAIT.question),
  fullStop: (c) => has(c, TRAIT.fullStop),

  asksNumber: (c, q) => q.cues.number * has(c, TRAIT.number),
  asksQuantity: (c, q) => (q.cues.number | q.cues.limit) * has(c, TRAIT.quantity),
  asksDefault: (c, q) => q.cues.default * has(c, TRAIT.default),
  asksDefaultValue: (c, q) => q.cues.default * has(c, TRAIT.number),
  asksLimit: (c, q) => q.cues.limit * has(c, TRAIT.limit),
  asksLimitValue: (c, q) => q.cues.limit * has(c, TRAIT.number),
  asksWhen: (c, q) => q.cues.when * has(c, TRAIT.date),
  asksWhy: (c, q) => q.cues.why * has(c, TRAIT.cause),
  asksWhether: (c, q) => q.cues.yesOrNo * has(c, TRAIT.negation),
  asksWhetherOfCode: (c, q) => (q.cues.yesOrNo | q.cues.why) * is(c, 'code'),
  asksHow: (c, q) => q.cues.how * has(c, TRAIT.advice),
  asksHowOfCode: (c, q) => q.cues.how * is(c, 'code'),
  asksHowOfEntry: (c, q) => (q.cues.how | q.cues.which) * (is(c, 'definition') + is(c, 'row')),
  asksForName: (c, q) => (q.cues.how | q.cues.which) * has(c, TRAIT.name),
  asksWhere: (c, q) => q.cues.where * has(c, TRAIT.path),
  asksMeaning: (c, q) => q.cues.meaning * (has(c, TRAIT.definition) | is(c, 'definition')),
} satisfies Record<string, Feature>;

export type FeatureName = keyof typeof FEATURES;
export const FEATURE_NAMES = Object.keys(FEATURES) as FeatureName[];
const IN_ORDER: Feature[] = Object.values(FEATURES);

/** One row of `FEATURE_NAMES.length` values for each candidate. */
export function featureMatrix(candidates: Candidate[], asked: Asked): Float32Array {
  const matrix = new Float32Array(candidates.length * IN_ORDER.length);
  let cell = 0;
  for (const candidate of candidates) {
    for (const feature of IN_ORDER) matrix[cell++] = feature(candidate, asked);
  }
  return matrix;
}

export function askedOf(query: Query, matcher: Matcher, candidates: Candidate[]): Asked {
  const telling = normalised(
    matcher.shares.map((share, concept) => {
      let holders = 0;
      for (const { own, context } of candidates) holders += ((own.exact | context) >>> concept) & 1;
      return holders && share * Math.log((candidates.length + 1) / holders);
    }),
  );
  const named = normalised(query.concepts.map(({ isName, weight }) => (isName ? weight : 0)));
  return {
    cues: query.cues,
    share: (bits) => matcher.share(bits),
    telling: (bits) => matcher.share(bits, telling),
    named: (bits) => matcher.share(bits, named),
  };
}

function normalised(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
  return weights.map((weight) => weight / total);
}
