import { OperatorError } from '../../common/operator-error.js';
import { ServiceClient } from '../client/index.js';
import { type JsonOption, printResult } from '../output/index.js';
import { readRelease } from './read-release.js';

/** It never guesses the release: a canary may have rolled itself back a moment ago. */
export async function rollBack(
  releaseId: string | undefined,
  { reason, ...options }: JsonOption & { reason?: string },
): Promise<void> {
  const client = new ServiceClient();
  if (!releaseId) throw new OperatorError(await describeRollbackChoices(client));
  const withdrawn = await client.post('/v1/releases/{releaseId}/rollback', {
    path: { releaseId },
    body: { reason },
  });
  const active = await readRelease(client);
  printResult(
    options,
    withdrawn,
    () => `${releaseId} is withdrawn. New and waiting tasks get ${active.releaseId}.`,
  );
}

async function describeRollbackChoices(client: ServiceClient): Promise<string> {
  const [canary] = await client.list('/v1/release-decisions', { query: { status: 'canary' } }, 1);
  const active = await readRelease(client);
  return [
    'Name the release to withdraw. Nothing was changed.',
    ...(canary ? [`  footnote release rollback ${canary.releaseId}  # the canary`] : []),
    `  footnote release rollback ${active.releaseId}  # the active release`,
  ].join('\n');
}
