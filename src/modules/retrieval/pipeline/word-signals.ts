import { TRAIT } from '../analysis/traits.js';
import type { Cue } from '../query/cues.js';
import type { Concept } from '../query/query.js';
import type { Candidate } from '../ranking/candidates.js';
import { chunksOf } from '../ranking/pack-evidence.js';
import type { Ranking } from '../ranking/rank.js';
import { lengthInLetters } from './length-in-letters.js';
import { CODE, unmetNames } from './names.js';
import {
  expectedValue,
  hasConcept,
  TOP_UNITS,
  topUnits,
  logSize,
  type DecisionInput,
  sumOf,
  weightOf,
} from './decision-input.js';

const QUOTED_UNITS = 4;
/** The `logSize` of a corpus of some hundreds of chunks. */
const USUAL_LOG_SIZE = 6.4;
/** A question counts as long from the first of these lengths, and wholly so from the second. */
const LONG_QUESTION = { from: 110, to: 220 };
const SENTENCE_END = /[.?!] |[。\n]/g;

/** What words tell of whether the documents answer a question. */
export const WORD_SIGNALS = {
  bias: () => 1,
  cover: (o) =>
    knownShare(o) * expectedValue(o, ({ loose }) => o.ranking.analysed.weight.of(loose)),
  chunkCover,
  documentScore,
  // In a large corpus, some chunk scores well by luck.
  luck: (o) => {
    const best = Math.max(...topUnits(o).map(({ candidate }) => candidate.chunk.hit.score));
    return (Math.log1p(best / logSize(o)) * (logSize(o) - USUAL_LOG_SIZE)) / 8;
  },
  unmatched,
  ownWords: (o) =>
    isPersonal(o) &&
    expectedValue(o, (candidate) =>
      Math.log1p(sumOf(unmatchedIn(o, candidate), ({ necessity }) => -Math.log(1 - necessity))),
    ),
  // The larger a corpus is, the more it means that it lacks a word.
  unknownWords: (o) =>
    (isPersonal(o) * Math.min(2, o.ranking.query.missing.filter(isWord).length) * logSize(o)) / 10,
  // A question in the manual's own terms should match it fully.
  technical: ({ ranking: { query } }) => {
    const all = [...query.concepts, ...query.missing];
    return sumOf(all, ({ necessity }) => necessity) / (all.length || 1);
  },
  label: (o) =>
    expectedValue(o, ({ subject, chunk }) =>
      Math.max(subject.precision, chunk.heading.precision, chunk.title.precision),
    ),
  otherTopic: (o) =>
    expectedValue(o, ({ chunk }) =>
      o.ranking.analysed.related.strongestIn(chunk.hit, chunk.hit.title),
    ),

  clearWinner: ({ ranking }) => sumOf(ranking.units.slice(0, QUOTED_UNITS), (u) => u.probability),
  clearChunk: ({ ranking }) => chunksOf(ranking.units)[0]?.probability ?? 0,
  scattered: ({ ranking }) =>
    new Set(ranking.hits.map(({ document }) => document)).size / TOP_UNITS,

  unknownName: (o) => Number(o.unknownNames.length > 0),
  unknownCode: (o) => Number(o.unknownNames.some((name) => CODE.test(name))),
  unmetNames,
  isRewritten: ({ queries }) => Number(queries.restatedBy === 'rewrite'),
  isFollowUp: ({ queries }) => Number(queries.restatedBy === 'conversation'),
  lacksNumber: (o) => lacks(o, ['number', 'when'], TRAIT.number | TRAIT.date),

  // Someone who tells of their own case uses their own words, and fewer of them will match.
  isPersonal,
  personalCover: (o) => isPersonal(o) && chunkCover(o),
  personalUnmatched: (o) => isPersonal(o) && unmatched(o),
  personalDocumentScore: (o) => isPersonal(o) && documentScore(o),

  // Much of a long question is about the asker, so what it leaves unmatched says less.
  isLong: longness,
  longUnmatched: (o) => longness(o) * unmatched(o),
  bestSentenceCover: (o) => longness(o) && longness(o) * bestSentenceCover(o),
} satisfies Record<string, (input: DecisionInput) => number>;

/** How surely the question asks for a kind of fact that the top units do not hold. */
function lacks(input: DecisionInput, cues: Cue[], traits: number): number {
  if (!cues.some((cue) => input.asAsked.query.cues.has(cue))) return 0;
  return expectedValue(input, ({ unit }) => Number((unit.traits & traits) === 0));
}

/** How much the top chunks cover of the one sentence of the question that they cover best. */
function bestSentenceCover(input: DecisionInput): number {
  const { concepts, missing } = input.ranking.query;
  const sentenceOf = ({ before }: Concept) => before.match(SENTENCE_END)?.length ?? 0;
  const sentences = [...new Set(concepts.map(sentenceOf))].map((at) => {
    const isIn = (concept: Concept) => sentenceOf(concept) === at;
    // A sentence of two words is easily covered, and says little.
    const weight = logSize(input) + weightOf([...concepts, ...missing].filter(isIn));
    return { weight, concepts: concepts.filter(isIn) };
  });
  return expectedValue(input, (candidate) => {
    const unmet = unmatchedIn(input, candidate);
    const covers = sentences.map(
      (each) => weightOf(each.concepts.filter((it) => !unmet.includes(it))) / each.weight,
    );
    return Math.max(0, ...covers);
  });
}

export function chunkCover(input: DecisionInput): number {
  const { weight } = input.ranking.analysed;
  return knownShare(input) * expectedValue(input, ({ chunk }) => weight.of(chunk.loose));
}

export function unmatched(input: DecisionInput): number {
  const missing = weightOf(input.ranking.query.missing);
  return expectedValue(input, (candidate) =>
    Math.log1p((missing + weightOf(unmatchedIn(input, candidate))) / logSize(input)),
  );
}

/** From 0 to 1. */
export function longness({ queries }: DecisionInput): number {
  const length = lengthInLetters(queries.texts[0]);
  const { from, to } = LONG_QUESTION;
  return Math.min(1, Math.max(0, (length - from) / (to - from)));
}

export function isPersonal({ asAsked }: DecisionInput): number {
  return Number(asAsked.query.cues.has('personal'));
}

function documentScore(input: DecisionInput): number {
  return Math.log1p(expectedValue(input, ({ chunk }) => chunk.hit.documentScore) / logSize(input));
}

/** The share of the question that the corpus holds at all. */
function knownShare({ ranking: { query } }: DecisionInput): number {
  return weightOf(query.concepts) / (weightOf(query.concepts) + weightOf(query.missing) || 1);
}

function unmatchedIn({ ranking }: { ranking: Ranking }, { chunk }: Candidate): Concept[] {
  return ranking.query.concepts.filter((_, bit) => !hasConcept(chunk.loose, bit));
}

function isWord({ kind }: Concept): boolean {
  return kind !== 'filler' && kind !== 'straddle' && kind !== 'character';
}
