import { createInterface } from 'node:readline';
import type { Question } from '../../client/index.js';
import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';
import type { ServiceClient } from '../client/index.js';
import { FAILED } from '../exit-codes.js';
import { type JsonOption, print, printError, printNote, style } from '../output/index.js';
import { askAndPrint } from './ask-and-print.js';

const GREETING =
  'Each question follows up the one before. /new starts afresh, and /exit or Ctrl-D ends.';
/** Lines that come this close together were pasted, and are one question. */
const PASTE_MS = 30;

/** Asks each line of standard input as a follow-up to the last. */
export async function runConversation(
  client: ServiceClient,
  request: Omit<Question, 'question'>,
  { json }: JsonOption,
): Promise<void> {
  const { isTTY } = process.stdin;
  if (isTTY) printNote(style.dim(GREETING));
  let { followUpTo } = request;
  let questionCount = 0;
  for await (const text of isTTY ? promptedLines() : createInterface({ input: process.stdin })) {
    const question = text.trim();
    if (question === '/exit') break;
    if (question === '/new') followUpTo = undefined;
    if (question === '/new' || question === '') continue;
    questionCount++;
    try {
      const body = { ...request, question, followUpTo };
      const { task, report } = await askAndPrint(client, body, { json, oneLine: true });
      followUpTo = task.taskId;
      if (!report && !isTTY) process.exitCode = FAILED;
    } catch (error) {
      // One refused question is no reason for a person to lose the conversation.
      if (!isTTY || !(error instanceof Problem)) throw error;
      printError(error.message);
    }
    if (!json) print('');
  }
  if (questionCount === 0 && !isTTY)
    throw new OperatorError('Give a question, or pipe some in, one to a line.');
}

/** What a person enters. The terminal is read only at the prompt, so Ctrl-C stops an answer too. */
async function* promptedLines(): AsyncGenerator<string> {
  const history: string[] = [];
  for (;;) {
    const entry = await prompt(history);
    if (entry === undefined) return;
    yield entry;
  }
}

function prompt(history: string[]): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, history });
  const lines: string[] = [];
  let pause: NodeJS.Timeout | undefined;
  terminal.on('line', (line) => {
    lines.push(line);
    clearTimeout(pause);
    // A paste that ends within a line waits there for Enter.
    pause = setTimeout(() => terminal.line === '' && terminal.close(), PASTE_MS);
  });
  terminal.on('SIGINT', () => {
    lines.length = 0;
    terminal.close();
  });
  terminal.prompt();
  return new Promise((resolve) =>
    terminal.on('close', () => resolve(lines.length > 0 ? lines.join('\n') : undefined)),
  );
}
