import type { Schema, ServiceClient } from '../client/index.js';
import { poll } from '../poll.js';

export const DEFAULT_WAIT_SECONDS = 600;

/** The version as it stands once its gate has decided, or once the time is up. */
export async function awaitVerdict(
  client: ServiceClient,
  published: Schema<'CorpusVersion'>,
  seconds = DEFAULT_WAIT_SECONDS,
): Promise<Schema<'CorpusVersion'>> {
  if (published.status !== 'held' || seconds === 0) return published;
  const { scope, corpusVersion } = published;
  const path = { scope, corpusVersion };
  const deadline = Date.now() + 1000 * seconds;
  return poll(
    () => client.get('/v1/corpora/{scope}/versions/{corpusVersion}', { path }),
    ({ status }) =>
      status === 'held' &&
      Date.now() < deadline &&
      `Waiting for the gate of ${scope} to evaluate ${corpusVersion}.`,
  );
}
