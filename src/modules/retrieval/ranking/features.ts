import { TRAIT } from '../analysis/traits.js';
import type { UnitKind } from '../analysis/units.js';
import type { Cue } from '../query/cues.js';
import type { AnalysedQuery } from './analysed-query.js';
import type { Candidate, ChunkMatch } from './candidates.js';
import { countOf } from './shares.js';

// Everything that the ranker weighs. The names appear in `footnote search --explain`.

type ChunkFeature = (chunk: ChunkMatch, analysed: AnalysedQuery) => number;
type UnitFeature = (candidate: Candidate, analysed: AnalysedQuery) => number;

interface Column {
  feature: UnitFeature;
  isOfChunk: boolean;
  cues: Cue[] | null;
}

const LOGARITHMS = Array.from({ length: 64 }, (_, count) => Math.log1p(count));

const log1p = (count: number) => LOGARITHMS[count] ?? Math.log1p(count);
const has = ({ unit }: Candidate, trait: number) => (unit.traits & trait ? 1 : 0);
const is = ({ unit }: Candidate, kind: UnitKind) => (unit.kind === kind ? 1 : 0);
const opensBlock = ({ unit }: Candidate) => (unit.position === 0 ? 1 : 0);
const cubed = (value: number) => value * value * value;
const when = (cues: Cue[], feature: UnitFeature) => ({ feature, isOfChunk: false, cues });

/** The same for every unit of a chunk. */
const OF_CHUNK = {
  chunkScore: (c) => c.relativeScore,
  chunkRank: (c) => 1 / (1 + c.rank),
  chunkCover: (c, q) => q.necessity.of(c.loose),
  chunkPhrase: (c, q) => q.weight.of(c.phrased),
  documentScore: (c) => c.relativeDocumentScore,
  documentSupport: (c) => c.documentSupport,
  sectionSupport: (c) => c.sectionSupport,
  earlyInDocument: (c) => 1 / (1 + c.hit.position),
  relatedTitle: (c, q) => q.related.strongestIn(c.hit, c.hit.title),
  headingIsAsked: (c, q) => q.identifiers.of(c.heading.exact | c.title.exact),
  headingPrecision: (c) => c.heading.precision,
  titlePrecision: (c) => c.title.precision,
  pathCover: (c, q) => q.weight.of(c.path.exact),
} satisfies Record<string, ChunkFeature>;

const OF_UNIT = {
  cover: (c, q) => q.necessity.of(c.own.loose),
  coverWithContext: (c, q) => q.necessity.of(c.loose),
  coverBeyondContext: (c, q) => q.weight.of(c.own.exact & ~c.context),
  termsBeyondContext: (c) => log1p(countOf(c.own.loose & ~c.context)) / 2,
  terms: (c) => log1p(countOf(c.own.exact)) / 2,
  tellingCover: (c, q) => q.rarityAmongCandidates.of(c.exact),
  tellingSynonyms: (c, q) => q.rarityAmongCandidates.of(c.loose & ~c.exact),
  nearBestCover: (c, q) => cubed(q.weight.of(c.loose) / q.bestCover),
  names: (c, q) => q.names.of(c.exact),
  repeatsIdentifier: (c, q) => q.identifiers.of(c.own.exact),
  noMatch: (c) => (c.own.loose === 0 ? 1 : 0),
  relatedTerm: (c, q) => q.related.strongestIn(c.chunk.hit, c.unit.terms),

  blockCover: (c, q) => q.weight.of(c.block | c.context),
  previousCover: (c, q) => q.weight.of(c.previous.loose),
  previousAdds: (c, q) => q.weight.of(c.previous.exact & ~c.exact),
  continues: (c, q) => (1 - opensBlock(c)) * q.weight.of(c.previous.loose & ~c.own.loose),
  refersBack: (c, q) => has(c, TRAIT.backReference) * q.weight.of(c.previous.exact & ~c.own.exact),
  earlierAdds: (c, q) => q.weight.of(c.earlier & ~c.exact),
  firstMention: (c, q) => q.weight.of(c.own.exact & ~c.earlier),

  subjectIsAsked: (c, q) => q.identifiers.of(c.subject.exact),
  subjectPrecision: (c) => c.subject.precision,

  length: (c) => log1p(c.chunk.hit.runs[c.unit.terms] ?? 0) / 4,
  opensBlock,
  definition: (c) => is(c, 'definition'),
  row: (c) => is(c, 'row'),
  item: (c) => is(c, 'item'),
  code: (c) => is(c, 'code'),
  fullStop: (c) => has(c, TRAIT.fullStop),
  question: (c) => has(c, TRAIT.question),
  hasNumber: (c) => has(c, TRAIT.number),
  hasDefault: (c) => has(c, TRAIT.default),
} satisfies Record<string, UnitFeature>;

/** These are 0 unless the question has one of their cues. */
const ON_CUE = {
  asksNumber: when(['number'], (c) => has(c, TRAIT.number)),
  asksQuantity: when(['number', 'limit'], (c) => has(c, TRAIT.quantity)),
  asksDefault: when(['default'], (c) => has(c, TRAIT.default)),
  asksDefaultNumber: when(['default'], (c) => has(c, TRAIT.number)),
  asksDefaultValue: when(['default'], (c) => has(c, TRAIT.defaultValue)),
  asksValueOfSubject: when(
    ['number', 'limit', 'default'],
    (c, q) =>
      has(c, TRAIT.defaultValue) * q.weight.of(c.subject.exact | c.chunk.heading.exact | c.earlier),
  ),
  asksValueOfCode: when(
    ['number', 'limit', 'default', 'meaning'],
    (c) => is(c, 'code') + is(c, 'example'),
  ),
  asksLimit: when(['number', 'limit'], (c) => has(c, TRAIT.limit) * has(c, TRAIT.number)),
  asksWhen: when(['when'], (c) => has(c, TRAIT.date)),
  asksWhy: when(['why'], (c) => has(c, TRAIT.cause)),
  asksWhere: when(['where'], (c) => has(c, TRAIT.path)),
  asksWhether: when(['yesOrNo'], (c) => has(c, TRAIT.negation)),
  asksHow: when(['how'], (c) => has(c, TRAIT.advice)),
  asksHowOfExample: when(['how'], (c) => is(c, 'example')),
  asksHowOfCode: when(['how'], (c) => is(c, 'code')),
  asksHowOfEntry: when(['how', 'which'], (c) => is(c, 'definition') + is(c, 'row')),
  asksForName: when(['how', 'which'], (c) => has(c, TRAIT.name)),
  asksMeaning: when(['meaning'], (c, q) => opensBlock(c) * q.weight.of(c.own.exact & ~c.earlier)),
};

export const FEATURE_NAMES = Object.keys({ ...OF_CHUNK, ...OF_UNIT, ...ON_CUE });

/** In the order of `FEATURE_NAMES`. */
export const COLUMNS: Column[] = [
  ...Object.values<ChunkFeature>(OF_CHUNK).map((each) => ({
    feature: (c: Candidate, q: AnalysedQuery) => each(c.chunk, q),
    isOfChunk: true,
    cues: null,
  })),
  ...Object.values<UnitFeature>(OF_UNIT).map((feature) => ({
    feature,
    isOfChunk: false,
    cues: null,
  })),
  ...Object.values(ON_CUE),
];
