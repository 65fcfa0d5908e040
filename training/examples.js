import { rank } from '../dist/src/modules/retrieval/ranking/rank.js';
import { isRight, judgeOf, quotesOf } from './judging.js';
import { indexOf } from './question-sets.js';

/** No set counts for more than this many questions, so that a large one cannot drown the others. */
const MAX_SET_WEIGHT = 80;
const SMALL_CORPORA_WEIGHT = 10;

/** For each answerable question, the features of its candidates and which of them answer it. */
export function rankerExamples(set) {
  const index = indexOf(set);
  const items = set.questions.filter(({ answerable }) => answerable);
  return items.map((item) => {
    const { units, features } = rank(item.question, index);
    const answers = judgeOf(item);
    const isAnswer = [];
    for (const { row, candidate } of units) {
      const { documentId } = candidate.chunk.hit.document;
      const { start, end } = candidate.unit;
      isAnswer[row] = answers(documentId, () =>
        set.documents.get(documentId).text.slice(start, end),
      );
    }
    return { features, isAnswer, weight: Math.min(1, MAX_SET_WEIGHT / items.length) };
  });
}

/** Asks every question of a set. `right` says whether the answer would be right if it were given. */
export function outcomesOf(set, model) {
  const index = indexOf(set);
  return set.questions.map((item) => {
    const ranking = rank(item.question, index, [], model);
    const right = item.answerable && isRight(item, quotesOf(set, item.question, ranking));
    return { item, signals: ranking.signals, right };
  });
}

/**
 * Right answers against questions with none, in equal weight. Near-miss questions are left out:
 * their words match as well as any, so they would only teach it to doubt good matches.
 */
export function confidenceExamples({ outcomes, smallOutcomes }) {
  if (outcomes.some(({ item }) => item.kind === 'adversarial')) return [];
  return [...balanced(outcomes, MAX_SET_WEIGHT), ...balanced(smallOutcomes, SMALL_CORPORA_WEIGHT)];
}

function balanced(outcomes, mostWeight) {
  const half = Math.min(outcomes.length, mostWeight) / 2;
  return [true, false].flatMap((answerable) => {
    const asked = outcomes.filter(({ item }) => item.answerable === answerable);
    return asked
      .filter(({ signals, right }) => signals.length > 0 && right === answerable)
      .map(({ signals }) => ({ signals, label: Number(answerable), weight: half / asked.length }));
  });
}
