import { type Command, InvalidArgumentError } from 'commander';
import { OperatorError } from '../../common/operator-error.js';
import type {
  RequiredSuiteView,
  SuiteCaseView,
  SuiteView,
} from '../../modules/release-gate/api/suite.views.js';
import { segment, ServiceClient } from '../client/index.js';
import { numberBetween } from '../options.js';
import { type JsonOption, printJson, printNote, printResult, table } from '../output/index.js';

const SUITES = '/v1/suites';

type Scoped = JsonOption & { scope: string };

export function register(program: Command): void {
  const suite = program.command('suite').description('Store suites, and require them to pass');
  const scoped = (usage: string, description: string) =>
    suite
      .command(usage)
      .description(description)
      .requiredOption('--scope <scope>', "the suite's scope");

  scoped('put <name> <file>', 'Store a questions.jsonl as the next version of a suite')
    .option('--encoding <name>', 'the encoding of a file that is not Unicode')
    .option('--json', 'print JSON')
    .action(put);
  suite
    .command('add <name> <id>')
    .description('Turn a task or a handoff into a case of a suite')
    .option('--scope <scope>', "the suite's scope; by default the task's")
    .option('--severity <severity>', 'low, normal or high')
    .option('--expect <json>', 'fields of a case to assert in place of what happened', json)
    .option('--json', 'print JSON')
    .action(add);
  suite
    .command('list')
    .description('List the versions of stored suites, newest first')
    .option('--scope <scope>', 'only those of this scope')
    .option('--json', 'print JSON')
    .action(listSuites);
  scoped('export <name>', 'Print the cases of its newest version, as "put" reads them').action(
    exportCases,
  );
  scoped('require <name>', 'Make every new release pass it')
    .option('--corpus', 'and every new corpus version of the scope')
    .option('--min-right <share>', 'with at least this share of right answers', numberBetween(0, 1))
    .option('--json', 'print JSON')
    .action(requireSuite);
  scoped('lift', 'Require no suite in the scope').option('--json', 'print JSON').action(lift);
}

async function put(name: string, file: string, options: Scoped & { encoding?: string }) {
  const { readSuiteFile } = await import('../evaluation/suite-file.js');
  const request = {
    name,
    scope: options.scope,
    cases: await readSuiteFile(file, options.encoding),
  };
  printResult(options, await new ServiceClient().post<SuiteView>(SUITES, request), describeSuite);
}

async function add(
  suite: string,
  id: string,
  options: Partial<Scoped> & { severity?: string; expect?: unknown },
) {
  const { scope, severity, expect: expected } = options;
  const source = id.startsWith('handoff-') ? { handoffId: id } : { taskId: id };
  const request = { suite, scope, severity, expected, ...source };
  const saved = await new ServiceClient().post<SuiteView>('/v1/suite-cases', request);
  printResult(options, saved, describeSuite);
}

async function listSuites(options: Partial<Scoped>) {
  const suites = await new ServiceClient().list<SuiteView>(SUITES, { scope: options.scope });
  printResult(options, suites, (rows) =>
    table(rows, {
      SCOPE: (row) => row.scope,
      NAME: (row) => row.name,
      VERSION: (row) => row.version,
      CASES: (row) => row.cases,
      BY: (row) => row.createdBy,
      CREATED: (row) => String(row.createdAt),
    }),
  );
}

async function exportCases(name: string, { scope }: Scoped) {
  const client = new ServiceClient();
  const [newest] = await client.list<SuiteView>(SUITES, { scope, name }, 1);
  if (!newest) throw new OperatorError(`${scope} has no suite ${name}. See "footnote suite list".`);
  const cases = await client.list<SuiteCaseView>(`${SUITES}/${newest.suiteId}/cases`);
  for (const { caseId, content } of cases) {
    if (content) printJson(content, { oneLine: true });
    else printNote(`${caseId} was erased with its document, and is left out.`);
  }
}

async function requireSuite(
  suite: string,
  options: Scoped & { corpus?: boolean; minRight?: number },
) {
  const { corpus: holdsCorpus, minRight } = options;
  const request = { suite, holdsCorpus, minRight };
  const required = await new ServiceClient().put<RequiredSuiteView>(
    requirementPath(options),
    request,
  );
  const who = holdsCorpus ? `New releases and new versions of ${required.scope}` : 'New releases';
  printResult(options, required, () => `${who} must pass ${suite}.`);
}

async function lift(options: Scoped) {
  const lifted = await new ServiceClient().delete<RequiredSuiteView>(requirementPath(options));
  printResult(options, lifted, ({ scope, suite }) => `${scope} no longer requires ${suite}.`);
}

function requirementPath({ scope }: Scoped): string {
  return `/v1/corpora/${segment(scope)}/required-suite`;
}

function describeSuite({ name, version, scope, cases }: SuiteView): string {
  return `Version ${version} of ${name ?? ''} in ${scope} has ${cases} case${cases === 1 ? '' : 's'}.`;
}

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Give JSON, such as {"answerable": false}.');
  }
}
