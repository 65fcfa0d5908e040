import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Command } from 'commander';
import { buildSegment } from '../../dist/src/modules/retrieval/sparse/build-segment.js';
import { CachedModels } from '../../training/cached-models.js';
import { CACHE_OPTION } from '../../training/options.js';
import { OWN_SETS, readLines, readSet } from '../../training/question-sets.js';
import { checkerOver } from './checker.js';
import { type Case, generate } from './generate.js';
import { Random } from './random.js';

const WITHHELD_SHARE = 0.2;

const command = new Command('npm run bench:claims --')
  .description('Measures how often `footnote check` gives the right verdict.')
  .argument('[sets...]', "folders with `docs` and `claims.jsonl`; by default the project's own")
  .option('--copied <count>', 'make this many statements of each kind from the documents', Number)
  .option('--by-words', 'search by words alone, and still judge with the models')
  .option('--no-models', 'use no model at all')
  .option('--mistakes', 'print each statement that got another verdict than its label')
  .addOption(CACHE_OPTION)
  .parse();
const options = command.opts();

const ownSets = readdirSync(OWN_SETS)
  .map((name) => join(OWN_SETS, name))
  .filter((folder) => existsSync(join(folder, 'claims.jsonl')));
const models = options.models ? new CachedModels(options.cache) : undefined;
const results = [];
for (const folder of command.args.length > 0 ? command.args : ownSets) {
  const whole = await readSet({ name: basename(folder), folder }, options.cache);
  const { set, cases } = options.copied
    ? copiedFrom(whole)
    : { set: whole, cases: writtenIn(folder) };
  const check = await checkerOver(set, models, options.byWords);
  for (const each of cases) {
    const began = performance.now();
    const { verdict, claims } = await check(each.statement);
    results.push({ ...each, set: set.name, verdict, ms: performance.now() - began });
    if (options.mistakes && verdict !== each.expected) {
      console.log(
        `${each.kind} -> ${verdict}: ${each.statement}`,
        ...claims.map(({ text }) => `\n    ${text}`),
      );
    }
  }
}
await models?.close();
const names = [...new Set(results.map(({ set }) => set))];
console.table({
  ...Object.fromEntries(
    names.map((name) => [name, figuresOf(results.filter(({ set }) => set === name))]),
  ),
  all: figuresOf(results),
});

function writtenIn(folder: string): Case[] {
  return readLines(join(folder, 'claims.jsonl')).map(({ statement, verdict }) => ({
    kind: verdict,
    statement,
    expected: verdict === 'unknown' ? 'not_enough_evidence' : verdict,
  }));
}

/** A fifth of the pages are withheld, and any verdict on a sentence of theirs counts as wrong. */
function copiedFrom({ name, documents }) {
  const random = new Random('1');
  const kept = random.shuffled([...documents.values()]);
  const withheld = kept.splice(0, Math.ceil(kept.length * WITHHELD_SHARE));
  return {
    set: {
      name,
      documents: new Map(kept.map((each) => [each.documentId, each])),
      segment: buildSegment(kept),
    },
    cases: generate(kept, withheld, options.copied, random),
  };
}

function figuresOf(all) {
  const found = (verdict: string) => {
    const labelled = all.filter(({ expected }) => expected === verdict);
    const right = labelled.filter((each) => each.verdict === verdict).length;
    return `${right}/${labelled.length} (${((100 * right) / labelled.length).toFixed(1)}%)`;
  };
  const wrongly = (verdict: string) =>
    all.filter((each) => each.verdict === verdict && each.expected !== verdict).length;
  const times = all.map(({ ms }) => ms).sort((one, other) => one - other);
  return {
    statements: all.length,
    'true found': found('supported'),
    'false found': found('contradicted'),
    'wrongly supported': wrongly('supported'),
    'wrongly contradicted': wrongly('contradicted'),
    'median ms': Math.round(times[times.length >> 1]),
  };
}
