import type { ReleaseView } from '../../modules/policy/index.js';
import type { ServiceClient } from '../client/index.js';
import { type JsonOption, printNote, printResult } from '../output/index.js';
import { describeRelease } from './describe-release.js';

/** Refused if someone else has replaced `active` meanwhile, so that their change is not undone. */
export async function activate(
  client: ServiceClient,
  { releaseId }: ReleaseView,
  active: ReleaseView,
  options: JsonOption,
): Promise<void> {
  const activated = await client.post<ReleaseView>(`/v1/releases/${releaseId}/activation`, {
    expectedActiveReleaseId: active.releaseId,
  });
  printNote(
    releaseId === active.releaseId ? 'Nothing changed.' : 'New tasks now use this release.',
  );
  printResult(options, activated, describeRelease);
}
