import type { Schema, ServiceClient } from '../client/index.js';
import { awaitVerdict } from './gate-verdict.js';
import { awaitIndex } from './index-wait.js';
import { throughRestart } from './ingestion-wait.js';

/** Every field but `previousVersion` is null when nothing was published. */
export interface VersionSummary {
  corpusVersion: string | null;
  status: Schema<'CorpusVersion'>['status'] | null;
  documents: number | null;
  chunks: number | null;
  blockedReason: string | null;
  previousVersion: string | null;
}

/** The version that an ingestion published, once its gate has decided and it can be searched. */
export async function awaitVersion(
  client: ServiceClient,
  { scope, corpusVersion, previousVersion }: Schema<'Ingestion'>,
  seconds?: number,
): Promise<VersionSummary> {
  if (corpusVersion === null) {
    const none = { status: null, documents: null, chunks: null, blockedReason: null };
    return { corpusVersion, ...none, previousVersion };
  }
  const path = { scope, corpusVersion };
  const { status, documents, chunks, blockedReason } = await throughRestart(async () => {
    const published = await client.get('/v1/corpora/{scope}/versions/{corpusVersion}', { path });
    const version = await awaitVerdict(client, published, seconds);
    await awaitIndex(client, version, seconds);
    return version;
  });
  return { corpusVersion, status, documents, chunks, blockedReason, previousVersion };
}
