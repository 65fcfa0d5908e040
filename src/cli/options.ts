import { type Command, InvalidArgumentError, Option } from 'commander';
import { isLabel, LABEL_RULE, type Labels, splitLabel } from '../common/labels.js';

/** Parses an option that may be repeated or hold commas: `--scope a --scope b,c`. */
export function list(value: string, earlier: string[] = []): string[] {
  const items = value.split(',').map((item) => item.trim());
  return [...earlier, ...items.filter(Boolean)];
}

/** Parses an option that may be repeated, and whose values may hold commas. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Parses `--label NAME=VALUE`, which may be repeated. */
export function label(text: string, earlier: Labels = {}): Labels {
  const [name, value] = splitLabel(text);
  if (!isLabel([name, value])) throw new InvalidArgumentError(`Give NAME=VALUE: ${LABEL_RULE}.`);
  if (name in earlier) throw new InvalidArgumentError(`Give ${name} only one value.`);
  return { ...earlier, [name]: value };
}

/** Adds the options for output formats, for the commands that CI runs. */
export function withFormats(command: Command, formats: string[]): Command {
  return command
    .addOption(new Option('--format <format>', 'what to print').choices(formats).default('text'))
    .option('--json', 'the same as --format json')
    .option('--junit <file>', 'also write JUnit XML to this file');
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(value);
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

export function numberBetween(min: number, max: number): (value: string) => number {
  return (value) => {
    if (value.trim() !== '' && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}
