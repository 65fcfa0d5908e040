import { readdirSync, readFileSync } from 'node:fs';
import { Command } from 'commander';
import { OperatorError } from '../common/operator-error.js';
import { Problem } from '../common/problem.js';
import { printError } from './output/print.js';
import { packageFile } from './package-file.js';

/** What each `commands/*.command.ts` exports. It imports anything heavy inside its action. */
interface CommandFile {
  register(program: Command): void;
}

const COMMANDS = new URL('commands/', import.meta.url);
const SUFFIX = '.command.js';

export async function runProgram(argv: string[]): Promise<void> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // The reader of a pipe, such as `head`, has seen enough.
    if (error.code !== 'EPIPE') throw error;
  });
  const { version, description } = JSON.parse(
    readFileSync(packageFile('package.json'), 'utf8'),
  ) as {
    version: string;
    description: string;
  };
  const program = new Command('footnote')
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see how it is used.');
  try {
    for (const file of commandFiles(argv[2])) {
      ((await import(new URL(file, COMMANDS).href)) as CommandFile).register(program);
    }
    await program.parseAsync(argv);
  } catch (error) {
    printError(explain(error));
    // What failed half-way may have left connections open.
    process.stdout.write('', () => process.exit(1));
  }
}

/** Only the named command is loaded, if a file has its name. Help needs them all. */
function commandFiles(name = ''): string[] {
  const files = readdirSync(COMMANDS).filter((file) => file.endsWith(SUFFIX));
  return files.includes(name + SUFFIX) ? [name + SUFFIX] : files.sort();
}

function explain(error: unknown): string {
  if (error instanceof Problem) return `${error.message} (${error.code})`;
  if (!(error instanceof Error)) return String(error);
  const isAboutAFile = 'syscall' in error && 'path' in error;
  return error instanceof OperatorError || isAboutAFile
    ? error.message
    : (error.stack ?? error.message);
}
