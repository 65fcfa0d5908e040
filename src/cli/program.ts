import { Command } from 'commander';
import { FootnoteError } from '../client/footnote-error.js';
import { sendFetchThroughProxy } from '../common/http/proxy.js';
import { OperatorError } from '../common/operator-error.js';
import { Problem } from '../common/problem.js';
import { PRODUCT_DESCRIPTION, PRODUCT_VERSION } from '../common/product.js';
import { FAILED } from './exit-codes.js';
import { printError } from './output/print.js';

/** What each `commands/*.command.ts` exports. It imports anything heavy inside its action. */
interface CommandFile {
  register(program: Command): void;
}

/** The files in `commands/`, as the help lists them. */
const GROUPS = {
  'Everyday commands:': ['start', 'ingest', 'ask', 'source', 'search', 'check', 'console', 'mcp'],
  'Documents and answers:': [
    'corpus',
    'task',
    'stale',
    'gap',
    'usage',
    'handoff',
    'note',
    'evidence',
    'verify',
  ],
  'Evaluation and releases:': ['eval', 'evaluation', 'suite', 'replay', 'release'],
  'Access:': ['key', 'project', 'widget', 'webhook', 'audit', 'signing-key'],
  'Operations:': [
    'serve',
    'models',
    'doctor',
    'slo',
    'gauges',
    'reconcile',
    'findings',
    'backup',
    'vault',
  ],
};

export async function runProgram(argv: string[]): Promise<void> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // The reader of a pipe, such as `head`, has seen enough.
    if (error.code !== 'EPIPE') throw error;
  });
  try {
    await sendFetchThroughProxy();
    await (await buildProgram(argv[2])).parseAsync(argv);
  } catch (error) {
    printError(explain(error));
    // What failed half-way may have left connections open.
    process.stdout.write('', () => process.exit(FAILED));
  }
}

/** Only the named command is loaded, if a file has its name. Help needs them all. */
export async function buildProgram(commandName = ''): Promise<Command> {
  const program = new Command('footnote')
    .description(PRODUCT_DESCRIPTION)
    .version(PRODUCT_VERSION)
    .enablePositionalOptions()
    .configureHelp({ subcommandDescription: firstSentence })
    .showHelpAfterError('Add --help to see how it is used.');
  const hasOwnFile = Object.values(GROUPS).flat().includes(commandName);
  for (const [heading, files] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const file of files.filter((name) => !hasOwnFile || name === commandName))
      ((await import(`./commands/${file}.command.js`)) as CommandFile).register(program);
  }
  program.commandsGroup('Help:');
  for (const parent of [program, ...program.commands].filter(({ commands }) => commands.length))
    parent.helpCommand('help [command]', 'Show how a command is used');
  return program;
}

function firstSentence(command: Command): string {
  return command.description().replace(/\. .*/s, '');
}

function explain(error: unknown): string {
  if (error instanceof Problem || error instanceof FootnoteError)
    return `${error.message} (${error.code})`;
  if (!(error instanceof Error)) return String(error);
  const isAboutAFile = 'syscall' in error && 'path' in error;
  return error instanceof OperatorError || isAboutAFile
    ? error.message
    : (error.stack ?? error.message);
}
