import { plainToInstance } from 'class-transformer';
import { isDefined, isObject, validateSync } from 'class-validator';
import { faultsOf } from '../../../common/api/validation.js';
import { Problem } from '../../../common/problem.js';
import { assertsSomething } from './case-traits.js';
import { EvaluationCase } from './evaluation-case.js';

export const SUITE_INVALID = 'EVALUATION_SUITE_INVALID';
/** The name of the suite that ships with the service. */
export const BUILT_IN = 'built-in';
export const MAX_CASES = 5000;
export const MAX_SUITE_BYTES = 8 * 2 ** 20;
const FAULTS_SHOWN = 5;

/**
 * Validates the cases of a suite, and throws a `Problem` that lists the faults. Unknown fields are
 * dropped, because question sets carry notes of their own. `placeOf` names a case in messages.
 */
export function readCases(
  given: readonly unknown[],
  placeOf = (index: number) => `case ${index + 1}`,
): EvaluationCase[] {
  if (given.length > MAX_CASES) throw invalidSuite([`it has more than ${MAX_CASES} cases`]);
  const read = given.map(readCase);
  const ids = read.map(({ testCase }) => testCase.id);
  const faults = read.flatMap(({ testCase, fault }, index) => {
    const found = fault ?? suiteFaultOf(ids, testCase, index);
    return found ? [`${placeOf(index)}: ${found}`] : [];
  });
  if (faults.length > 0) throw invalidSuite(faults);
  return read.map(({ testCase }) => testCase);
}

export function invalidSuite(faults: string[]): Problem {
  const more = faults.length - FAULTS_SHOWN;
  const shown = [...faults.slice(0, FAULTS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])];
  return Problem.invalid(`Check the suite: ${shown.join('; ')}.`, SUITE_INVALID);
}

function readCase(plain: unknown, index: number): { testCase: EvaluationCase; fault?: string } {
  if (!isObject(plain)) return { testCase: new EvaluationCase(), fault: 'it must be an object' };
  const fields = Object.fromEntries(Object.entries(plain).filter(([, value]) => isDefined(value)));
  const testCase = plainToInstance(EvaluationCase, { id: `case-${index + 1}`, ...fields });
  const [fault] = validateSync(testCase, { whitelist: true }).flatMap((error) => faultsOf(error));
  const misspelt = Object.keys(fields).find((name) => /^forb/i.test(name) && !(name in testCase));
  return {
    testCase,
    fault: misspelt
      ? `${misspelt.slice(0, 50)} is not a field, so it forbids nothing`
      : fault?.message,
  };
}

function suiteFaultOf(ids: string[], testCase: EvaluationCase, index: number): string | undefined {
  if (ids.indexOf(testCase.id) < index) return 'an earlier case has the same id';
  if (testCase.controlFor && !ids.includes(testCase.controlFor)) return 'controlFor names no case';
  if (assertsSomething(testCase)) return undefined;
  return 'it asserts nothing, so give it answers, or answerable: false';
}
