import { TRAIT } from '../analysis/traits.js';
import type { UnitKind } from '../analysis/units.js';
import type { Asked } from './asked.js';
import type { Candidate } from './candidates.js';
import { countOf } from './shares.js';

type Feature = (candidate: Candidate, asked: Asked) => number;

const has = ({ unit }: Candidate, trait: number) => (unit.traits & trait ? 1 : 0);
const is = ({ unit }: Candidate, kind: UnitKind) => (unit.kind === kind ? 1 : 0);
const opensBlock = ({ unit }: Candidate) => (unit.position === 0 ? 1 : 0);
const asksValue = ({ cues }: Asked) => cues.number | cues.limit | cues.default;
const asksMeans = ({ cues }: Asked) => cues.how | cues.which;

/** Everything that the ranker weighs. The names appear in `footnote search --explain`. */
export const FEATURES = {
  chunkScore: (c) => c.chunk.relativeScore,
  chunkRank: (c) => 1 / (1 + c.chunk.rank),
  chunkCover: (c, q) => q.necessity.of(c.chunk.loose),
  chunkPhrase: (c, q) => q.weight.of(c.chunk.phrased),
  documentScore: (c) => c.chunk.relativeDocumentScore,
  documentSupport: (c) => c.chunk.documentSupport,
  sectionSupport: (c) => c.chunk.sectionSupport,
  earlyInDocument: (c) => 1 / (1 + c.chunk.hit.position),

  cover: (c, q) => q.necessity.of(c.own.loose),
  coverWithContext: (c, q) => q.necessity.of(c.loose),
  coverBeyondContext: (c, q) => q.weight.of(c.own.exact & ~c.context),
  termsBeyondContext: (c) => Math.log1p(countOf(c.own.loose & ~c.context)) / 2,
  terms: (c) => Math.log1p(countOf(c.own.exact)) / 2,
  tellingCover: (c, q) => q.telling.of(c.exact),
  tellingSynonyms: (c, q) => q.telling.of(c.loose & ~c.exact),
  nearBestCover: (c, q) => (q.weight.of(c.loose) / q.bestCover) ** 3,
  names: (c, q) => q.names.of(c.exact),
  repeatsIdentifier: (c, q) => q.identifiers.of(c.own.exact),
  noMatch: (c) => (c.own.loose === 0 ? 1 : 0),
  relatedTerm: (c, q) => q.related.strongestIn(c.unit.terms),
  relatedTitle: (c, q) => q.related.strongestIn(c.chunk.hit.title),

  blockCover: (c, q) => q.weight.of(c.block | c.context),
  previousCover: (c, q) => q.weight.of(c.previous.loose),
  previousAdds: (c, q) => q.weight.of(c.previous.exact & ~c.exact),
  continues: (c, q) => (1 - opensBlock(c)) * q.weight.of(c.previous.loose & ~c.own.loose),
  refersBack: (c, q) => has(c, TRAIT.backReference) * q.weight.of(c.previous.exact & ~c.own.exact),
  earlierAdds: (c, q) => q.weight.of(c.earlier & ~c.exact),
  firstMention: (c, q) => q.weight.of(c.own.exact & ~c.earlier),

  subjectIsAsked: (c, q) => q.identifiers.of(c.subject.exact),
  subjectPrecision: (c) => c.subject.precision,
  headingIsAsked: (c, q) => q.identifiers.of(c.chunk.heading.exact | c.chunk.title.exact),
  headingPrecision: (c) => c.chunk.heading.precision,
  titlePrecision: (c) => c.chunk.title.precision,
  pathCover: (c, q) => q.weight.of(c.chunk.path.exact),

  length: (c) => Math.log1p(c.unit.terms.length) / 4,
  opensBlock,
  definition: (c) => is(c, 'definition'),
  row: (c) => is(c, 'row'),
  item: (c) => is(c, 'item'),
  code: (c) => is(c, 'code'),
  fullStop: (c) => has(c, TRAIT.fullStop),
  question: (c) => has(c, TRAIT.question),
  hasNumber: (c) => has(c, TRAIT.number),
  hasDefault: (c) => has(c, TRAIT.default),

  asksNumber: (c, q) => q.cues.number * has(c, TRAIT.number),
  asksQuantity: (c, q) => (q.cues.number | q.cues.limit) * has(c, TRAIT.quantity),
  asksDefault: (c, q) => q.cues.default * has(c, TRAIT.default),
  asksDefaultNumber: (c, q) => q.cues.default * has(c, TRAIT.number),
  asksDefaultValue: (c, q) => q.cues.default * has(c, TRAIT.defaultValue),
  asksValueOfSubject: (c, q) =>
    asksValue(q) *
    has(c, TRAIT.defaultValue) *
    q.weight.of(c.subject.exact | c.chunk.heading.exact | c.earlier),
  asksValueOfCode: (c, q) => (asksValue(q) | q.cues.meaning) * (is(c, 'code') + is(c, 'example')),
  asksLimit: (c, q) => (q.cues.number | q.cues.limit) * has(c, TRAIT.limit) * has(c, TRAIT.number),
  asksWhen: (c, q) => q.cues.when * has(c, TRAIT.date),
  asksWhy: (c, q) => q.cues.why * has(c, TRAIT.cause),
  asksWhere: (c, q) => q.cues.where * has(c, TRAIT.path),
  asksWhether: (c, q) => q.cues.yesOrNo * has(c, TRAIT.negation),
  asksHow: (c, q) => q.cues.how * has(c, TRAIT.advice),
  asksHowOfExample: (c, q) => q.cues.how * is(c, 'example'),
  asksHowOfCode: (c, q) => q.cues.how * is(c, 'code'),
  asksHowOfEntry: (c, q) => asksMeans(q) * (is(c, 'definition') + is(c, 'row')),
  asksForName: (c, q) => asksMeans(q) * has(c, TRAIT.name),
  asksMeaning: (c, q) => q.cues.meaning * opensBlock(c) * q.weight.of(c.own.exact & ~c.earlier),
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
