import { WEIGHTS } from '../../dist/src/modules/retrieval/ranking/weights.js';
import { outcomesOf } from '../../training/asking.js';
import { calibrationOf, figuresByKind, figuresOf } from '../../training/figures.js';
import { fitWeights } from '../../training/fit-weights.js';
import { commandOnSets, withCases } from '../../training/options.js';

/** Each is a table: how the questions are asked, and what answers them. */
const TABLES = {
  'By default': { variant: 'asked', mode: 'models' },
  'With recorded rewrites': { variant: 'rewritten', mode: 'models' },
  'Inside a longer post': { variant: 'long', mode: 'models' },
  'By words alone': { variant: 'asked', mode: 'words' },
  'By words, with recorded rewrites': { variant: 'rewritten', mode: 'words' },
};

const command = commandOnSets('npm run bench:quality --', 'Measures how often answers are right.')
  .option(
    '--leave-out <groups...>',
    'measure only these sets, each with weights fitted without it. Join sets with commas to ' +
      'leave them out together, and start a name with ~ to leave it out and not measure it',
  )
  .parse();

await withCases(command, async (cases) => {
  const groups = command.opts().leaveOut?.map((group) => group.split(','));
  const outcomes = Object.fromEntries(Object.keys(TABLES).map((title) => [title, []]));
  for (const group of groups ?? [null]) {
    const isLeftOut = ({ set }) => group.includes(set) || group.includes(`~${set}`);
    const others = group && cases.filter((each) => !isLeftOut(each));
    const weights = others ? await fitWeights(others, { forOtherModels: false }) : WEIGHTS;
    for (const [title, { variant, mode }] of Object.entries(TABLES)) {
      const asked = cases
        .filter((each) => each.variant === variant && (group?.includes(each.set) ?? true))
        .filter(({ sources }) => mode === 'words' || sources.models);
      outcomes[title].push(...(await outcomesOf(asked, mode, weights, { judgesNearMisses: true })));
    }
  }
  for (const [title, all] of Object.entries(outcomes)) if (all.length > 0) print(title, all);
});

function print(title, outcomes) {
  const names = [...new Set(outcomes.map(({ set }) => set))];
  const rows = names.map((name) => figuresOf(outcomes.filter(({ set }) => set === name)));
  const mean = Object.keys(rows[0]).map((column) => {
    const values = rows.map((row) => row[column]).filter(Number.isFinite);
    return [
      column,
      Number((values.reduce((sum, each) => sum + each, 0) / values.length).toFixed(1)),
    ];
  });
  console.log(`\n${title}, in percent`);
  console.table({
    ...Object.fromEntries(names.map((name, at) => [name, rows[at]])),
    mean: Object.fromEntries(mean),
  });
  console.table({ 'by kind': figuresByKind(outcomes) });
  console.table(calibrationOf(outcomes));
}
