import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { OperatorError } from '../../common/operator-error.js';
import { decodeText } from '../../modules/parsing/decoding.js';
import { UnreadableDocument } from '../../modules/parsing/unreadable-document.js';
import { withoutDefaults } from '../../modules/release-gate/cases/evaluation-case.js';
import {
  invalidSuite,
  MAX_SUITE_BYTES,
  readCases,
} from '../../modules/release-gate/cases/read-cases.js';
import { printNote } from '../output/index.js';

/** One case to a line, or one JSON array. It is checked here so that a fault names its line. */
export async function readSuiteFile(
  path: string,
  encoding?: string,
): Promise<Record<string, unknown>[]> {
  const text = await textOf(path, encoding);
  const lines = text
    .split('\n')
    .map((line, index) => ({ line: line.trim(), number: index + 1 }))
    .filter(({ line }) => line !== '');
  const isArray = text.trimStart().startsWith('[');
  const rawCases = isArray
    ? (parse(text, 'the array') as unknown[])
    : lines.map(({ line, number }) => parse(line, `line ${number}`));
  const cases = readCases(
    rawCases,
    isArray ? undefined : (index) => `line ${lines[index]?.number ?? 0}`,
  );

  const ignored = cases.flatMap((read, index) =>
    Object.entries(rawCases[index] ?? {}).flatMap(([name, value]) =>
      value === null || name in read ? [] : [name],
    ),
  );
  if (ignored.length > 0)
    printNote(`Ignored fields: ${[...new Set(ignored)].slice(0, 20).join(', ')}.`);
  return cases.map(withoutDefaults);
}

async function textOf(path: string, encoding?: string): Promise<string> {
  try {
    const bytes = await buffer(createReadStream(path, { end: MAX_SUITE_BYTES }));
    if (bytes.length > MAX_SUITE_BYTES)
      throw new Error(`it is over ${MAX_SUITE_BYTES / 2 ** 20} MiB.`);
    return decodeText(bytes, encoding);
  } catch (error) {
    const subject = error instanceof UnreadableDocument ? 'it ' : '';
    throw new OperatorError(`Cannot read the suite ${path}: ${subject}${(error as Error).message}`);
  }
}

function parse(json: string, location: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw invalidSuite([`${location} is not JSON (${(error as Error).message})`]);
  }
}
