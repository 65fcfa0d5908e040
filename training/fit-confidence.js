import { dot, logistic } from '../dist/src/modules/retrieval/ranking/arithmetic.js';
import { fitLogistic } from './fit-logistic.js';

const SHRINK = 0.0002;
/** The share of unanswerable questions to abstain on, over the sets. It sets the threshold. */
const ABSTAIN_ON = 0.925;
const STRESS = 2.5;
const SMALL_CORPORA_WEIGHT = 0.25;

/**
 * Learns to tell right answers from questions that have none. The score is then rescaled with the
 * wrong answers counted in, so that it reads as the chance that the answer is right.
 */
export function fitConfidence(asked) {
  const whole = asked.flatMap(({ outcomes, stress }) =>
    weighted(outcomes, Math.sqrt(outcomes.length), stress),
  );
  const small = asked.flatMap(({ outcomes, smallOutcomes }) =>
    weighted(smallOutcomes, SMALL_CORPORA_WEIGHT * Math.sqrt(outcomes.length)),
  );
  const examples = [...whole, ...small].filter(({ values }) => values.length > 0);
  const telling = fitLogistic(
    examples
      .filter(({ label, answerable }) => label === 1 || !answerable)
      .map((each) => (each.isStressed ? { ...each, weight: STRESS * each.weight } : each)),
    SHRINK,
  );
  const [shift, scale] = fitLogistic(
    examples.map((each) => ({ ...each, values: [1, dot(telling, each.values)] })),
    0,
  );
  const confidence = telling.map((weight, at) => scale * weight + (at === 0 ? shift : 0));
  return { confidence, threshold: thresholdFor(whole, confidence) };
}

/** Questions with an answer and those with none get half of the weight each. */
function weighted(outcomes, total, stress = []) {
  const answerableCount = outcomes.filter(({ item }) => item.answerable).length;
  return outcomes.map(({ item: { answerable }, signals, right }) => ({
    values: signals,
    label: Number(right),
    answerable,
    isStressed: stress.includes(answerable ? 'answerable' : 'unanswerable'),
    weight: total / 2 / (answerable ? answerableCount : outcomes.length - answerableCount),
  }));
}

function thresholdFor(examples, confidence) {
  const unanswerable = examples
    .filter(({ answerable }) => !answerable)
    .map(({ values, weight }) => ({
      chance: values.length > 0 ? logistic(dot(confidence, values)) : 0,
      weight,
    }))
    .sort((one, other) => one.chance - other.chance);
  let left = ABSTAIN_ON * unanswerable.reduce((sum, { weight }) => sum + weight, 0);
  return unanswerable.find(({ weight }) => (left -= weight) <= 0).chance;
}
