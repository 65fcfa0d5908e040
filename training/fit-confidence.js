import { SIGNAL_NAMES } from '../dist/src/modules/retrieval/ranking/confidence.js';
import { dot, logistic } from '../dist/src/modules/retrieval/ranking/model.js';

export const CONFIDENCE_FIT = { steps: 600, rate: 0.3, shrink: 0.0005 };

/** Logistic regression, by Adam on the whole batch. Examples are `{ signals, label, weight }`. */
export function fitConfidence(examples) {
  const { steps, rate, shrink } = CONFIDENCE_FIT;
  const total = examples.reduce((sum, { weight }) => sum + weight, 0);
  const weights = SIGNAL_NAMES.map(() => 0);
  const [mean, square] = [[...weights], [...weights]];
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight, at) =>
      SIGNAL_NAMES[at] === 'bias' ? 0 : shrink * weight,
    );
    for (const { signals, label, weight } of examples) {
      const excess = ((logistic(dot(weights, signals)) - label) * weight) / total;
      for (let at = 0; at < signals.length; at++) gradient[at] += excess * signals[at];
    }
    gradient.forEach((slope, at) => {
      mean[at] = 0.9 * mean[at] + 0.1 * slope;
      square[at] = 0.99 * square[at] + 0.01 * slope ** 2;
      const size = Math.sqrt(square[at] / (1 - 0.99 ** step)) + 1e-8;
      weights[at] -= (rate * (1 - step / steps) * mean[at]) / size;
    });
  }
  return weights;
}
