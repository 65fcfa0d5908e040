// npm run bench:claims -- FOLDER [--include GLOB] [--seed S] [--per-kind N] [--statements FILE] [--mistakes]
import { parseArgs } from 'node:util';
import { generate } from './generate.js';
import { checkerOver, readManual } from './manual.js';
import { Random } from './random.js';
import { readCases } from './written.js';

const WITHHELD_SHARE = 0.2;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    include: { type: 'string', default: '**' },
    seed: { type: 'string', default: '1' },
    'per-kind': { type: 'string', default: '200' },
    statements: { type: 'string' },
    mistakes: { type: 'boolean' },
  },
});
if (positionals.length !== 1) throw new Error('Name one folder of documents.');

const random = new Random(options.seed);
const documents = random.shuffled(await readManual(positionals[0], options.include));
const withheld = options.statements
  ? []
  : documents.splice(0, Math.ceil(documents.length * WITHHELD_SHARE));
const cases = options.statements
  ? await readCases(options.statements)
  : generate(documents, withheld, Number(options['per-kind']), random);

const check = checkerOver(documents);
const before = process.cpuUsage();
const results = cases.map((each) => ({ ...each, ...check(each.statement) }));
const { user, system } = process.cpuUsage(before);

if (options.mistakes) {
  for (const { kind, verdict, statement, claims } of results.filter(
    (r) => r.verdict !== r.expected,
  )) {
    console.log(
      `${kind} -> ${verdict}: ${statement}`,
      ...claims.map(({ text }) => `\n    ${text}`),
    );
  }
}

type Result = (typeof results)[number];
function share(among: (result: Result) => boolean): string {
  const all = results.filter(among);
  const right = all.filter(({ verdict, expected }) => verdict === expected).length;
  return all.length === 0
    ? 'none'
    : `${((100 * right) / all.length).toFixed(1)}% (${right}/${all.length})`;
}
console.log({
  statements: results.length,
  '"supported" is right': share(({ verdict }) => verdict === 'supported'),
  '"contradicted" is right': share(({ verdict }) => verdict === 'contradicted'),
  'true statements found': share(({ expected }) => expected === 'supported'),
  'false statements found': share(({ expected }) => expected === 'contradicted'),
  byKind: Object.fromEntries(
    [...new Set(cases.map(({ kind }) => kind))].map((kind) => [
      kind,
      share((r) => r.kind === kind),
    ]),
  ),
  cpuMsPerStatement: Number(((user + system) / 1000 / results.length).toFixed(1)),
});
