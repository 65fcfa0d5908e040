import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { SIGNAL_NAMES } from '../dist/src/modules/retrieval/ranking/confidence.js';
import { FEATURE_NAMES } from '../dist/src/modules/retrieval/ranking/features.js';
import { dot, logistic, MODEL } from '../dist/src/modules/retrieval/ranking/model.js';
import { confidenceExamples, outcomesOf, rankerExamples } from './examples.js';
import { fitConfidence } from './fit-confidence.js';
import { fitRanker } from './fit-ranker.js';
import { readSets } from './question-sets.js';
import { smallCorporaOf } from './small-corpora.js';

const WEIGHTS_FILE = new URL('../src/modules/retrieval/ranking/weights.json', import.meta.url);

const program = new Command('node training/train.js')
  .description('Fits the ranker and its confidence. Run "npm run build" before and after.')
  .argument('<folder>', 'holds a folder for each set, with questions.jsonl and docs/')
  .option('--leave-out', 'also measure each set with weights that were fitted without it')
  .option('--cache <folder>', 'keep parsed and indexed sets here; empty it when parsing changes')
  .option('--dry-run', 'measure only, and leave the weights as they are')
  .parse();
const options = program.opts();

const sets = await readSets(program.args[0], options.cache);
if (sets.length === 0) program.error(`No folder in ${program.args[0]} holds a questions.jsonl.`);
for (const set of sets) set.examples = rankerExamples(set);

const ranker = fitRanker(sets.flatMap(({ examples }) => examples));
for (const set of sets) {
  const model = { ...MODEL, ranker };
  set.outcomes = outcomesOf(set, model);
  set.smallOutcomes = smallCorporaOf(set).flatMap((small) => outcomesOf(small, model));
}
const confidence = fitConfidence(sets.flatMap(confidenceExamples));

const rows = sets.map((set) => {
  const row = { questions: set.questions.length, fitted: figures(set.outcomes, confidence) };
  return [set.name, options.leaveOut ? { ...row, 'left out': leftOut(set) } : row];
});
console.log('Right / abstained, in percent, and in brackets right with no abstaining:');
console.table(Object.fromEntries(rows));

if (!options.dryRun) {
  const file = {
    ranker: named(FEATURE_NAMES, ranker),
    confidence: named(SIGNAL_NAMES, confidence),
    threshold: MODEL.threshold,
  };
  writeFileSync(WEIGHTS_FILE, `${JSON.stringify(file, null, 2)}\n`);
}

function leftOut(set) {
  const others = sets.filter((other) => other !== set);
  const model = { ...MODEL, ranker: fitRanker(others.flatMap(({ examples }) => examples)) };
  return figures(outcomesOf(set, model), fitConfidence(others.flatMap(confidenceExamples)));
}

function figures(outcomes, weights) {
  const answers = ({ signals }) =>
    signals.length > 0 && logistic(dot(weights, signals)) >= MODEL.threshold;
  const percent = (answerable, counts) => {
    const asked = outcomes.filter(({ item }) => item.answerable === answerable);
    return Math.round((100 * asked.filter(counts).length) / asked.length);
  };
  const right = percent(true, (outcome) => outcome.right && answers(outcome));
  const abstained = percent(false, (outcome) => !answers(outcome));
  return `${right} / ${abstained} (${percent(true, (outcome) => outcome.right)})`;
}

function named(names, weights) {
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(3))]));
}
