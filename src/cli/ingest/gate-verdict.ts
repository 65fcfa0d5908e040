import { setTimeout as sleep } from 'node:timers/promises';
import type { Schema, ServiceClient } from '../client/index.js';
import { printNote } from '../output/index.js';

export const DEFAULT_WAIT_SECONDS = 600;
const POLL_MS = 500;

/** The version as it stands once its gate has decided, or once the time is up. */
export async function awaitVerdict(
  client: ServiceClient,
  published: Schema<'CorpusVersion'>,
  seconds = DEFAULT_WAIT_SECONDS,
): Promise<Schema<'CorpusVersion'>> {
  if (published.state !== 'held' || seconds === 0) return published;
  const { scope, corpusVersion } = published;
  printNote(`Waiting for the gate of ${scope} to evaluate ${corpusVersion}.`);
  const deadline = Date.now() + 1000 * seconds;
  for (;;) {
    await sleep(POLL_MS);
    const version = await client.get('/v1/corpora/{scope}/versions/{corpusVersion}', {
      path: { scope, corpusVersion },
    });
    if (version.state !== 'held' || Date.now() >= deadline) return version;
  }
}
