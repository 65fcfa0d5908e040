import { FEATURE_NAMES } from '../dist/src/modules/retrieval/ranking/features.js';
import { dot, softmax } from '../dist/src/modules/retrieval/ranking/model.js';

export const RANKER_FIT = { steps: 1200, batch: 12, rate: 0.08, shrink: 0.002 };

/**
 * Maximises the probability that a softmax over each question's candidates gives to the right
 * ones, by Adam. Examples are `{ features, isAnswer, weight }`. The same ones give the same result.
 */
export function fitRanker(examples) {
  const { steps, batch, rate, shrink } = RANKER_FIT;
  const draw = sampler(examples.filter(({ isAnswer }) => isAnswer.includes(true)));
  const weights = FEATURE_NAMES.map(() => 0);
  const [mean, square] = [[...weights], [...weights]];
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight) => batch * shrink * weight);
    for (let drawn = 0; drawn < batch; drawn++) addGradient(gradient, weights, draw());
    gradient.forEach((slope, at) => {
      mean[at] = 0.9 * mean[at] + 0.1 * slope;
      square[at] = 0.99 * square[at] + 0.01 * slope ** 2;
      const size = Math.sqrt(square[at] / (1 - 0.99 ** step)) + 1e-8;
      weights[at] -= (rate * (1 - step / steps) * mean[at]) / size;
    });
  }
  return weights;
}

function addGradient(gradient, weights, { features, isAnswer }) {
  const width = weights.length;
  const chances = softmax(isAnswer.map((_, row) => dot(weights, features, row * width)));
  const onAnswers = chances.reduce((sum, chance, row) => sum + (isAnswer[row] ? chance : 0), 0);
  chances.forEach((chance, row) => {
    const excess = chance - (isAnswer[row] ? chance / onAnswers : 0);
    if (Math.abs(excess) < 1e-4) return;
    for (let at = 0; at < width; at++) gradient[at] += excess * features[row * width + at];
  });
}

/** Draws examples in proportion to their weight, evenly spread by an irrational stride. */
function sampler(examples) {
  let total = 0;
  const ends = examples.map(({ weight }) => (total += weight));
  let point = 0;
  return () => {
    point = (point + Math.SQRT2 - 1) % 1;
    return examples[ends.findIndex((end) => end > point * total)];
  };
}
