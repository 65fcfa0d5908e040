import { dot } from '../dist/src/modules/retrieval/ranking/arithmetic.js';
import { fitLogistic } from './fit-logistic.js';

const SHRINK = 0.0002;
/** What each way of asking counts for, beside a set's questions as they are. */
const VARIANT_WEIGHTS = { asked: 1, rewritten: 1, long: 0.5, small: 0.5 };
/** The share of questions with no answer that the confidence is calibrated for. */
const UNANSWERABLE_SHARE = 0.25;
/**
 * What each kind of example counts for in telling right answers from the rest. Most near misses
 * look like right answers, and at full weight they would only teach doubt of good matches.
 */
const COSTS = { right: 1, wrong: 0.15, nearMiss: 0.9, unanswerable: 3 };

/**
 * Learns from the first `width` signals of some outcomes to tell right answers from the rest,
 * above all from questions that have none. The score is then rescaled, so that it reads as the
 * chance that the answer is right.
 */
export function fitConfidence(outcomes, width) {
  const examples = weighted(outcomes)
    .filter(({ signals, isVetoed }) => signals.length >= width && !isVetoed)
    .map(({ signals, right, item, weight }) => ({
      values: signals.slice(0, width),
      label: Number(right),
      cost: costOf(item, right),
      weight,
    }));
  const uncalibrated = fitLogistic(
    examples.map((each) => ({
      ...each,
      weight: each.weight * each.cost,
    })),
    SHRINK,
  );
  const [shift, scale] = fitLogistic(
    examples.map((each) => ({ ...each, values: [1, dot(uncalibrated, each.values)] })),
    0,
  );
  return uncalibrated.map((weight, at) => scale * weight + (at === 0 ? shift : 0));
}

function costOf({ answerable, kind }, right) {
  if (answerable) return right ? COSTS.right : COSTS.wrong;
  return kind === 'nearmiss' ? COSTS.nearMiss : COSTS.unanswerable;
}

/** A group of questions counts by the root of its size, and each has as many with no answer. */
function weighted(outcomes) {
  const groupOf = ({ set, variant }) => `${set} ${variant}`;
  const counts = new Map();
  for (const each of outcomes) {
    const count = counts.get(groupOf(each)) ?? { answerable: 0, unanswerable: 0 };
    count[each.item.answerable ? 'answerable' : 'unanswerable']++;
    counts.set(groupOf(each), count);
  }
  return outcomes.map((each) => {
    const { answerable, unanswerable } = counts.get(groupOf(each));
    const share = each.item.answerable
      ? (1 - UNANSWERABLE_SHARE) / answerable
      : UNANSWERABLE_SHARE / unanswerable;
    const total = VARIANT_WEIGHTS[each.variant] * Math.sqrt(answerable + unanswerable);
    return { ...each, weight: total * share };
  });
}
