import { dot, logistic } from '../dist/src/modules/retrieval/ranking/arithmetic.js';
import { minimise } from './minimise.js';

/** Logistic regression. Examples are `{ values, label, weight }`, with a label from 0 to 1. */
export function fitLogistic(examples, shrink) {
  const total = examples.reduce((sum, { weight }) => sum + weight, 0);
  const lossOf = (weights, gradient) => {
    let loss = 0;
    for (const { values, label, weight } of examples) {
      const logOdds = dot(weights, values);
      loss += (weight / total) * (Math.log1p(Math.exp(logOdds)) - label * logOdds);
      const excess = (weight / total) * (logistic(logOdds) - label);
      for (let at = 0; at < values.length; at++) gradient[at] += excess * values[at];
    }
    return loss;
  };
  return minimise(lossOf, { width: examples[0].values.length, shrink });
}
