import { randomUUID } from 'node:crypto';
import { sanitise, sanitisedJson } from './sanitise.js';

export interface JsonOption {
  json?: boolean;
}

/**
 * A placeholder for the escape character, so that our own colours survive `sanitise`. It is random,
 * so no document can contain it.
 */
const ESCAPE = randomUUID();
const STYLE_MARK = new RegExp(`${ESCAPE}(\\[\\d+m)`, 'g');

const styled = (on: number, off: number) => (text: string) =>
  `${ESCAPE}[${on}m${text}${ESCAPE}[${off}m`;

/** Colours text for the print functions. Colours are dropped for pipes and under NO_COLOR. */
export const style = {
  bold: styled(1, 22),
  dim: styled(2, 22),
  red: styled(31, 39),
  green: styled(32, 39),
  cyan: styled(36, 39),
  yellow: styled(33, 39),
};

export function unstyled(text: string): string {
  return text.replace(STYLE_MARK, '');
}

export function print(...lines: string[]): void {
  write(process.stdout, lines.join('\n'));
}

/** Goes to standard error, which leaves standard output to the result. */
export function printNote(...lines: string[]): void {
  write(process.stderr, lines.join('\n'));
}

export function printError(message: string): void {
  printNote(`${style.red('error:')} ${message}`);
}

export function printJson(value: unknown, { oneLine = false } = {}): void {
  process.stdout.write(`${sanitisedJson(value, oneLine ? 0 : 2)}\n`);
}

/** Prints `value` as JSON under `--json`, and as `describe` words it otherwise. */
export function printResult<T>(
  { json }: JsonOption,
  value: T,
  describe: (value: T) => string,
): void {
  if (json) printJson(value);
  else print(describe(value));
}

function write(stream: NodeJS.WriteStream, text: string): void {
  const coloured = stream.isTTY && stream.hasColors();
  stream.write(`${sanitise(text).replace(STYLE_MARK, coloured ? '\x1b$1' : '')}\n`);
}
