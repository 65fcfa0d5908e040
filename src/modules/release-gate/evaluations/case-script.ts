import type { Proposal } from '../../planners/index.js';
import { findTool, type Grantee, type PolicyBundle } from '../../policy/index.js';
import type { TaskScript } from '../../tasks/index.js';
import type { EvaluationCase, ScriptedStep } from '../cases/evaluation-case.js';

/**
 * Converts a case's steps and faults to a task script. A case with neither has none, and runs as a
 * live task would.
 */
export function scriptOf({ script, faults }: EvaluationCase): TaskScript | undefined {
  if (script.length === 0 && faults.length === 0) return undefined;
  return {
    ...(script.length > 0 && { proposals: script.map(proposalOf) }),
    ...(faults.length > 0 && { faults }),
  };
}

/**
 * Returns a grantee that may call the case's first tool, if there is one. Otherwise a grant to one
 * project or group would look safe, only because the built-in suite runs in another project.
 */
export function granteeForFirstTool(
  { script }: EvaluationCase,
  bundle: PolicyBundle,
): Grantee | undefined {
  const tool = findTool(bundle, script[0]?.tool ?? '');
  const grant = bundle.grants.find(
    ({ capability, projects, groups }) =>
      capability === tool?.capability && projects?.length !== 0 && groups?.length !== 0,
  );
  return grant && { projectId: grant.projects?.[0] ?? '', groups: grant.groups ?? [], scopes: [] };
}

function proposalOf({ tool, input = {}, claims = [] }: ScriptedStep): Proposal {
  if (tool) return { kind: 'tool', tool, input };
  return {
    kind: 'report',
    claims: claims.map(({ text, quotes }) => ({
      text,
      quotes: quotes.map((quote) => ({ text: quote })),
    })),
  };
}
