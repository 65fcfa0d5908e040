import { readFile } from 'node:fs/promises';
import type { Case } from './generate.js';

const HEADING = /^# (supported|contradicted|not_enough_evidence)$/;

/** One statement a line, under a line such as `# supported` that gives the right verdict. */
export async function readCases(file: string): Promise<Case[]> {
  const lines = (await readFile(file, 'utf8')).split('\n').map((line) => line.trim());
  let expected: Case['expected'] | undefined;
  return lines.filter(Boolean).flatMap((statement) => {
    const heading = HEADING.exec(statement)?.[1] as Case['expected'] | undefined;
    expected = heading ?? expected;
    if (!expected) throw new Error(`${file} must start with a line such as "# supported".`);
    return heading ? [] : [{ kind: expected, statement, expected }];
  });
}
