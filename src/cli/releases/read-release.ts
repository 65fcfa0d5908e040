import type { ServiceClient } from '../client/index.js';

export function readRelease(client: ServiceClient, releaseId = 'active') {
  return client.get('/v1/releases/{releaseId}', { path: { releaseId } });
}
