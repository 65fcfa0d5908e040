import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../common/problem.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { DEFAULT_WAIT_SECONDS } from './gate-verdict.js';

/** A smaller index is built within the time that the first question waits for it. */
const SLOW_TO_INDEX_CHUNKS = 5000;
const POLL_MS = 500;

/** Returns once a search of the version answers, or at once for a key that may not search. */
export async function awaitIndex(
  client: ServiceClient,
  { scope, status, chunks }: Schema<'CorpusVersion'>,
  seconds = DEFAULT_WAIT_SECONDS,
): Promise<void> {
  if (status !== 'live' || chunks < SLOW_TO_INDEX_CHUNKS) return;
  const deadline = Date.now() + 1000 * seconds;
  while (Date.now() < deadline) {
    try {
      await client.post('/v1/search', { body: { query: scope, corpusScope: [scope], limit: 1 } });
      return;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.status !== 503) return;
    }
    await sleep(POLL_MS);
  }
}
