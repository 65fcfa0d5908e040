import { isNearMiss } from '../dist/src/modules/grounding/near-miss.js';
import { answerOf } from '../dist/src/modules/planners/extractive/answer.js';
import { runByWords, runPipeline } from '../dist/src/modules/retrieval/pipeline/pipeline.js';
import {
  CONFIDENCE_IF_UNMET,
  toEvidence,
} from '../dist/src/modules/retrieval/pipeline/to-evidence.js';
import { packEvidence } from '../dist/src/modules/retrieval/ranking/pack-evidence.js';
import { isRight, partGraderOf } from './grading.js';

/** The default of a request's `maxEvidenceChunks`. */
const MAX_CHUNKS = 6;

const NOTHING = () => null;

/** Runs a case through the pipeline, with all its models or with some of them left out. */
export const MODES = {
  words: ({ understanding, sources }, weights) => runByWords(understanding, sources.index, weights),
  embedders: withModels({ relevance: NOTHING, similarity: NOTHING }),
  scorer: withModels({ nearest: () => [], similarity: NOTHING }),
  models: withModels({}),
};

function withModels(changes) {
  return ({ understanding, sources }, weights) =>
    runPipeline(understanding, { ...sources, models: { ...sources.models, ...changes } }, weights);
}

/** The units of a ranking that hold a labelled answer. */
export function answeringUnits({ item, sources }, { units }) {
  const isAnsweredBy = partGraderOf(item);
  return units.filter(({ candidate: { chunk, unit } }) => {
    const [{ documentId, text }] = sources.load([chunk.hit]);
    return isAnsweredBy(documentId, () => text.slice(unit.start, unit.end));
  });
}

export function evidenceOf(result, sources, maxChunks) {
  const packed = packEvidence(result.ranking, maxChunks);
  return toEvidence(result, packed, sources.load(packed.chunks.map(({ hit }) => hit)));
}

/**
 * `right` says whether the extractive planner's answer would be right, if it were given. Fitting
 * leaves out the test for a near miss, which comes after the confidence that is fitted.
 */
export async function outcomeOf(asked, mode, weights, { judgesNearMisses = false } = {}) {
  const { set, variant, item, sources } = asked;
  const result = await MODES[mode](asked, weights);
  const evidence = evidenceOf(result, sources, MAX_CHUNKS);
  const isMiss =
    judgesNearMisses &&
    mode === 'models' &&
    !item.history &&
    evidence.confidence >= weights.threshold &&
    (await isNearMiss(item.question, evidence, sources.judge));
  const confidence = isMiss ? CONFIDENCE_IF_UNMET : evidence.confidence;
  const citations = answerOf(item.question, evidence.spans)
    .flatMap((claim) => claim.quotes)
    .map(({ text, at }) => ({ documentId: at.document.documentId, quote: text }));
  return {
    set,
    variant,
    item,
    citations,
    signals: result.decision.signals,
    confidence,
    isVetoed: evidence.unmet !== undefined,
    isAnswered: confidence >= weights.threshold,
    right: item.answerable && isRight(item, citations),
  };
}

export async function outcomesOf(cases, mode, weights, options) {
  const outcomes = [];
  for (const each of cases) outcomes.push(await outcomeOf(each, mode, weights, options));
  return outcomes;
}
