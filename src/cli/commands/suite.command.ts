import { type Command, InvalidArgumentError } from 'commander';
import { OperatorError } from '../../common/operator-error.js';
import { type Filters, type Schema, ServiceClient } from '../client/index.js';
import { numberBetween } from '../options.js';
import { type JsonOption, printJson, printNote, printResult } from '../output/index.js';
import { inScope, jsonCommand, listCommand, type ListOptions, printList } from '../subcommands.js';

type Scoped = JsonOption & { scope: string };

type AddOptions = JsonOption & Pick<Schema<'AddSuiteCaseInput'>, 'scope' | 'severity' | 'expected'>;

export function register(program: Command): void {
  const suite = program.command('suite').description('Store suites, and require them to pass');

  inScope(
    jsonCommand(
      suite,
      'put <name> <file>',
      'Store a questions.jsonl as the next version of a suite',
    ),
  )
    .option('--encoding <name>', 'the encoding of a file that is not Unicode')
    .action(put);
  jsonCommand(suite, 'add <name> <id>', 'Turn a task or a handoff into a case of a suite')
    .option('--scope <scope>', "the suite's scope; by default the task's")
    .option('--severity <severity>', 'low, normal or high')
    .option('--expected <json>', 'fields of a case to assert in place of what happened', parseJson)
    .action(add);
  listCommand(suite, 'list', 'List the versions of stored suites, newest first')
    .option('--scope <scope>', 'only those of this scope')
    .option('--name <name>', 'only those of this suite')
    .action(listSuites);
  inScope(suite.command('export <name>'))
    .description('Print the cases of its newest version as JSON lines, as "put" reads them')
    .action(exportCases);
  inScope(jsonCommand(suite, 'require <name>', 'Make every new release pass it'))
    .option('--holds-corpus', 'and every new corpus version of the scope')
    .option('--min-right <share>', 'with at least this share of right answers', numberBetween(0, 1))
    .action(requireSuite);
  inScope(jsonCommand(suite, 'lift', 'Require no suite in the scope')).action(lift);
}

async function put(name: string, file: string, options: Scoped & { encoding?: string }) {
  const { readSuiteFile } = await import('../evaluation/suite-file.js');
  const body = { name, scope: options.scope, cases: await readSuiteFile(file, options.encoding) };
  printResult(options, await new ServiceClient().post('/v1/suites', { body }), describeSuite);
}

async function add(suite: string, id: string, { json, ...fields }: AddOptions) {
  const source = id.startsWith('handoff-') ? { handoffId: id } : { taskId: id };
  const body = { suite, ...source, ...fields };
  printResult({ json }, await new ServiceClient().post('/v1/suite-cases', { body }), describeSuite);
}

function listSuites({ scope, name, ...options }: ListOptions & Filters<'/v1/suites'>) {
  return printList(
    options,
    '/v1/suites',
    { query: { scope, name } },
    {
      SCOPE: (row) => row.scope,
      NAME: (row) => row.name,
      VERSION: (row) => row.version,
      CASES: (row) => row.cases,
      BY: (row) => row.createdBy,
      CREATED: (row) => row.createdAt,
    },
  );
}

async function exportCases(name: string, { scope }: Scoped) {
  const client = new ServiceClient();
  const [newest] = await client.list('/v1/suites', { query: { scope, name } }, 1);
  if (!newest) throw new OperatorError(`${scope} has no suite ${name}. See "footnote suite list".`);
  const path = { suiteId: newest.suiteId };
  for (const { caseId, content } of await client.list('/v1/suites/{suiteId}/cases', { path })) {
    if (content) printJson(content, { oneLine: true });
    else printNote(`${caseId} was erased with its document, and is left out.`);
  }
}

async function requireSuite(
  suite: string,
  { json, scope, ...fields }: Scoped & Omit<Schema<'RequireSuiteInput'>, 'suite'>,
) {
  const required = await new ServiceClient().put('/v1/corpora/{scope}/required-suite', {
    path: { scope },
    body: { suite, ...fields },
  });
  const who = required.holdsCorpus ? `New releases and new versions of ${scope}` : 'New releases';
  printResult({ json }, required, () => `${who} must pass ${suite}.`);
}

async function lift({ json, scope }: Scoped) {
  const lifted = await new ServiceClient().delete('/v1/corpora/{scope}/required-suite', {
    path: { scope },
  });
  printResult({ json }, lifted, ({ suite }) => `${scope} no longer requires ${suite}.`);
}

function describeSuite({ name, version, scope, cases }: Schema<'Suite'>): string {
  return `Version ${version} of ${name ?? ''} in ${scope} has ${cases} case${cases === 1 ? '' : 's'}.`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Give JSON, such as {"answerable": false}.');
  }
}
