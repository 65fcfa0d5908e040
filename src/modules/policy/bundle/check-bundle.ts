import { plainToInstance } from 'class-transformer';
import { isObject, validateSync, type ValidationError } from 'class-validator';
import { fingerprint } from '../../../common/hashing.js';
import { Problem } from '../../../common/problem.js';
import { toolsOf } from '../gate/tool-registry.js';
import { schemaFault } from './json-schema.js';
import { PolicyBundle } from './policy-bundle.js';

/** The model ends a run by calling this, so no tool may take its name. */
const REPORT_FUNCTION = 'submit_report';

export function policyBundleIdOf(bundle: PolicyBundle): string {
  return `policy-${fingerprint(bundle)}`;
}

/**
 * Validates a bundle, and fills in every default so that its id does not depend on how it was
 * written.
 */
export function checkBundle(content: unknown): PolicyBundle {
  if (!isObject(content)) throw invalidBundle(['it must be a mapping of fields to values']);
  const bundle = plainToInstance(PolicyBundle, content);
  const options = { whitelist: true, forbidNonWhitelisted: true, stopAtFirstError: true };
  const fieldFaults = describeErrors(validateSync(bundle, options), '');
  const faults = fieldFaults.length > 0 ? fieldFaults : registryFaults(bundle);
  if (faults.length > 0) throw invalidBundle(faults);
  return bundle;
}

function describeErrors(errors: ValidationError[], parent: string): string[] {
  return errors.flatMap(({ property, constraints = {}, children = [] }) => {
    const path = parent + property;
    if ('whitelistValidation' in constraints) return [`${path} is not a field of a bundle`];
    const own = Object.values(constraints).map((rule) => rule.replace(property, () => path));
    return [...own, ...describeErrors(children, `${path}.`)];
  });
}

function registryFaults(bundle: PolicyBundle): string[] {
  // Function calling allows no dot in a name, so `a.b` and `a_b` would be one tool to a model.
  const functionName = (name: string) => name.replaceAll('.', '_');
  const names = [REPORT_FUNCTION, ...toolsOf(bundle).map(({ name }) => functionName(name))];
  return bundle.tools.flatMap((tool, index) => {
    const faults = (['inputSchema', 'outputSchema', 'postcondition'] as const).flatMap((field) => {
      const fault = schemaFault(tool[field]);
      return fault ? [`${field} is not a usable JSON Schema: ${fault}`] : [];
    });
    if (tool.inputSchema.type !== 'object') faults.push('inputSchema must have type: object');
    if (tool.timeoutMs >= bundle.runDeadlineMs)
      faults.push('timeoutMs must be below runDeadlineMs');
    if (names.filter((name) => name === functionName(tool.name)).length > 1) {
      faults.push('name is already taken');
    }
    return faults.map((fault) => `tools.${index}.${fault}`);
  });
}

function invalidBundle(faults: string[]): Problem {
  return Problem.invalid(`Check the policy bundle: ${faults.join('; ')}.`, 'INVALID_POLICY_BUNDLE');
}
