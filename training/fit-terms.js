import { dot } from '../dist/src/modules/retrieval/ranking/arithmetic.js';
import { fitLogistic } from './fit-logistic.js';

const SHRINK = 0.0003;

/** Learns which words of a question turn up in its answer: the likeliest right one, by `ranker`. */
export function fitTerms(labelled, ranker) {
  const examples = labelled.flatMap(({ concepts, features, answers, weight }) => {
    const scoreOf = ({ row }) => dot(ranker, features, row * ranker.length);
    const { held, nearby } = answers.reduce((best, each) =>
      scoreOf(each) > scoreOf(best) ? each : best,
    );
    return concepts.map((values, bit) => ({
      values,
      label: (held >>> bit) & 1 || ((nearby >>> bit) & 1) / 2,
      weight: weight / Math.sqrt(concepts.length),
    }));
  });
  return fitLogistic(examples, SHRINK);
}
