import { Problem } from '../../../common/problem.js';
import { checkBundle, modelsInUse, type Release, toolsOf } from '../../policy/index.js';
import { failed, passed, skipped, type StageOutcome } from './stages.js';
import type { BuildTests } from './promotion-terms.js';

/** Returns the faults of a release that can be found without running it. */
export function staticFaults(release: Release): string[] {
  const { bundle } = release;
  const capabilities = toolsOf(bundle).map(({ capability }) => capability);
  const faults = bundle.grants
    .filter(({ capability }) => !capabilities.includes(capability))
    .map(({ capability }) => `No tool needs the granted capability ${JSON.stringify(capability)}.`);
  if (modelsInUse(release).chat && bundle.degradation.chatTimeoutMs >= bundle.runDeadlineMs) {
    faults.push(
      'degradation.chatTimeoutMs must be below runDeadlineMs, or a silent model fails its tasks.',
    );
  }
  return [...schemaFaults(bundle), ...faults];
}

/** Judges the build's own test result. A result with no tests does not pass. */
export function judgeBuild(tests: BuildTests | null): StageOutcome {
  if (!tests) return skipped('No test result was supplied.');
  const detail = `${tests.failed} of the build's ${tests.total} tests failed.`;
  const isGreen = tests.total > 0 && tests.failed === 0;
  return isGreen ? passed(detail) : failed([{ code: 'BUILD_TESTS_FAILED', detail }]);
}

/** Validates the bundle again, since an older build may have checked it when it was made. */
function schemaFaults(bundle: object): string[] {
  try {
    checkBundle(bundle);
    return [];
  } catch (error) {
    if (error instanceof Problem) return [error.message];
    throw error;
  }
}
