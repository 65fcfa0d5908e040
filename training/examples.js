import { rank } from '../dist/src/modules/retrieval/ranking/rank.js';
import { isRight, judgeOf, quotesOf } from './judging.js';
import { indexOf } from './question-sets.js';

/** No set counts for more than this many questions, so that a large one cannot drown the others. */
const MAX_SET_WEIGHT = 60;
const MAX_QUESTIONS = 200;

/** For each question whose answer is among its candidates, their features and the right ones. */
export function labelledRankings(set, model) {
  const index = indexOf(set);
  const answerable = set.questions.filter((item) => item.answerable);
  const stride = Math.ceil(answerable.length / MAX_QUESTIONS);
  const items = answerable.filter((_, at) => at % stride === 0);
  const weight = Math.min(1, MAX_SET_WEIGHT / items.length);
  return items.flatMap((item) => {
    const { query, units, features } = rank(item.question, index, [], model);
    const isAnsweredBy = judgeOf(item);
    const answers = units
      .filter(({ candidate: { chunk, unit } }) => {
        const { documentId, text } = set.documents.get(chunk.hit.document.documentId);
        return isAnsweredBy(documentId, () => text.slice(unit.start, unit.end));
      })
      .map(({ row, candidate: { exact, loose, block } }) => ({
        row,
        held: exact,
        nearby: loose | block,
      }));
    if (answers.length === 0) return [];
    const isAnswer = units.map((_, row) => answers.some((answer) => answer.row === row));
    const concepts = query.concepts.map((concept) => concept.features);
    return { concepts, features, answers, isAnswer, weight };
  });
}

/** Asks every question of a set. `right` says whether the answer would be right if it were given. */
export function outcomesOf(set, model) {
  const index = indexOf(set);
  return set.questions.map((item) => {
    const ranking = rank(item.question, index, [], model);
    const { signals, confidence } = ranking;
    const right = item.answerable && isRight(item, quotesOf(set, item.question, ranking));
    return { item, signals, confidence, right, isAnswered: confidence >= model.threshold };
  });
}
