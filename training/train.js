import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { TERM_FEATURE_NAMES } from '../dist/src/modules/retrieval/query/term-weights.js';
import { SIGNAL_NAMES } from '../dist/src/modules/retrieval/ranking/confidence.js';
import { FEATURE_NAMES } from '../dist/src/modules/retrieval/ranking/features.js';
import { MODEL } from '../dist/src/modules/retrieval/ranking/model.js';
import { outcomesOf } from './examples.js';
import { calibrationOf, figuresOf } from './figures.js';
import { fitModel } from './fit-model.js';
import { readSets } from './question-sets.js';

const WEIGHTS_FILE = new URL('../src/modules/retrieval/ranking/weights.json', import.meta.url);
const FOLDS = 3;

const program = new Command('npm run train --')
  .description('Fits the term weights, the ranker and its confidence. Build again to use them.')
  .argument('<folder>', 'holds a folder for each set, with questions.jsonl and docs/')
  .option('--measure', 'only measure the weights that are in use')
  .option('--leave-out', 'only measure each set with weights that were fitted without it')
  .option('--stress <set:kind...>', 'count the answerable or unanswerable of a set more', [])
  .option('--cache <folder>', 'keep parsed and indexed sets here; empty it when the code changes')
  .parse();
const options = program.opts();

const sets = await readSets(program.args[0], options.cache);
if (sets.length === 0) program.error(`No folder in ${program.args[0]} holds a questions.jsonl.`);
if (options.leaveOut && sets.length < FOLDS) program.error(`--leave-out needs ${FOLDS} sets.`);

for (const set of sets) {
  set.stress = ['answerable', 'unanswerable'].filter((kind) =>
    options.stress.includes(`${set.name}:${kind}`),
  );
}

const models = modelsToMeasure();
const outcomes = sets.map((set, at) => outcomesOf(set, models[at % models.length]));
console.table(Object.fromEntries(sets.map(({ name }, at) => [name, figuresOf(outcomes[at])])));
console.log('By confidence:');
console.table(calibrationOf(outcomes.flat()));

function modelsToMeasure() {
  if (options.measure) return [MODEL];
  if (!options.leaveOut) return [saved(fitModel(sets))];
  return Array.from({ length: FOLDS }, (_, fold) =>
    fitModel(sets.filter((_, at) => at % FOLDS !== fold)),
  );
}

function saved(model) {
  const rounded = (value) => Number(value.toFixed(3));
  const named = (names, weights) =>
    Object.fromEntries(names.map((name, at) => [name, rounded(weights[at])]));
  const file = {
    terms: named(TERM_FEATURE_NAMES, model.terms),
    ranker: named(FEATURE_NAMES, model.ranker),
    confidence: named(SIGNAL_NAMES, model.confidence),
    threshold: rounded(model.threshold),
  };
  writeFileSync(WEIGHTS_FILE, `${JSON.stringify(file, null, 2)}\n`);
  return model;
}
