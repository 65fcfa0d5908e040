import { accepted } from './api.js';
import type { Deployment } from './deployment.js';

/**
 * Makes a release from the body of `POST /v1/releases`, and gives it as the active one. It sets
 * the pointer in the test's own database, since the service activates nothing but through its
 * gate, which would refuse a lax policy and put questions to the test's model.
 */
export async function installRelease(site: Deployment, input: object) {
  const { releaseId } = accepted(await site.api.post('/v1/releases', input));
  await site.sql(
    `WITH activated AS (UPDATE releases SET activated_at = clock_timestamp() WHERE id = $1)
     UPDATE release_pointers SET active_release_id = $1, canary_release_id = NULL, canary_percent = 0`,
    [releaseId],
  );
  return accepted(await site.api.get(`/v1/releases/${releaseId}`));
}
