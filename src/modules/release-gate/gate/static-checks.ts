import { Problem } from '../../../common/problem.js';
import { checkBundle, modelsInUse, type Release, toolsOf } from '../../policy/index.js';
import { failed, passed, skipped, type StageOutcome } from './stages.js';
import type { BuildTests } from './terms.js';

/** What can be seen to be wrong with a release without running it. */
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

/** A report of no tests at all shows nothing, so it does not pass. */
export function judgeBuild(tests: BuildTests | null): StageOutcome {
  if (!tests) return skipped('No test result was supplied.');
  const detail = `${tests.failed} of the build's ${tests.total} tests failed.`;
  const isGreen = tests.total > 0 && tests.failed === 0;
  return isGreen ? passed(detail) : failed([{ code: 'BUILD_TESTS_FAILED', detail }]);
}

/** The bundle was checked when it was made, but perhaps by an older build. */
function schemaFaults(bundle: object): string[] {
  try {
    checkBundle(bundle);
    return [];
  } catch (error) {
    if (error instanceof Problem) return [error.message];
    throw error;
  }
}
