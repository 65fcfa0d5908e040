import { WEIGHT_NAMES } from '../dist/src/modules/retrieval/ranking/weights.js';
import { answeringUnits, MODES } from './asking.js';
import { fitRanker } from './fit-ranker.js';
import { fitTerms } from './fit-terms.js';

/** No set counts for more than this many questions, so that a large one cannot drown the others. */
const MAX_SET_WEIGHT = 80;

/** The term weights, and the ranker that sees words alone. */
export function fitWordRankers(cases, untrained) {
  // A rewrite is a question like any other to them, and words cannot match one across languages.
  const usable = answerableOf(cases).flatMap((each) => {
    const { variant, item } = each;
    const question = variant === 'rewritten' ? item.rewrite : item.question;
    const isUsable = variant === 'rewritten' || (!item.history && item.kind !== 'cross');
    return isUsable ? { ...each, understanding: { question, earlier: [], rewrites: [] } } : [];
  });
  const examplesBy = (weights) => usable.flatMap((each) => wordExampleOf(each, weights));
  const width = WEIGHT_NAMES.words.length;
  const first = examplesBy(untrained);
  const terms = fitTerms(first, fitRanker(first, width));
  return { terms, words: fitRanker(examplesBy({ ...untrained, terms }), width) };
}

/** The weights of `fusion` or `selection`, given those of the stages before it. */
export async function fitStage(stage, cases, weights) {
  const names = WEIGHT_NAMES[stage];
  const mode = MODES[stage === 'fusion' ? 'embedders' : 'models'];
  const examples = [];
  for (const each of answerableOf(cases)) {
    const { ranking } = await mode(each, weights);
    const rows = ranking.stages.find((found) => found.names === names)?.features ?? new Map();
    const answers = new Set(answeringUnits(each, ranking).map(({ row }) => row));
    const isAnswer = Array.from(rows.keys(), (row) => answers.has(row));
    if (!isAnswer.includes(true)) continue;
    const features = Float32Array.from([...rows.values()].flat());
    examples.push({ features, isAnswer, weight: each.weight });
  }
  return fitRanker(examples, names.length);
}

function answerableOf(cases) {
  const answerable = cases.filter(
    ({ item, variant }) => item.answerable && (variant === 'asked' || variant === 'rewritten'),
  );
  const sizes = new Map();
  for (const { set } of answerable) sizes.set(set, (sizes.get(set) ?? 0) + 1);
  return answerable.map((each) => ({
    ...each,
    weight: Math.min(1, (MAX_SET_WEIGHT * (each.item.rewrite ? 2 : 1)) / sizes.get(each.set)),
  }));
}

function wordExampleOf(asked, weights) {
  const { ranking } = MODES.words(asked, weights);
  const answers = answeringUnits(asked, ranking).map(({ row, candidate }) => ({
    row,
    held: candidate.exact,
    nearby: candidate.loose | candidate.block,
  }));
  if (answers.length === 0) return [];
  const { query, units, features } = ranking;
  const isAnswer = units.map((_, row) => answers.some((answer) => answer.row === row));
  const concepts = query.concepts.map((concept) => concept.features);
  return { concepts, features, answers, isAnswer, weight: asked.weight };
}
