import type { Schema, ServiceClient } from '../client/index.js';
import { BAD_VERDICT, FAILED } from '../exit-codes.js';
import { awaitVerdict } from '../ingest/gate-verdict.js';
import { throughRestart } from '../ingest/ingestion-wait.js';

type Removal = Awaited<ReturnType<typeof removeSource>>;

/** Removes a source, and waits for the gate's verdict on the version without its documents. */
export async function removeSource(
  client: ServiceClient,
  { sourceId, scope }: Schema<'Source'>,
  { keepDocuments, waitSeconds }: { keepDocuments?: boolean; waitSeconds: number },
) {
  const removed = await client.delete('/v1/sources/{sourceId}', {
    path: { sourceId },
    query: { keepDocuments },
  });
  const { corpusVersion } = removed;
  if (corpusVersion === null) return { ...removed, status: null, blockedReason: null };
  const path = { scope, corpusVersion };
  const { status, blockedReason } = await throughRestart(async () => {
    const published = await client.get('/v1/corpora/{scope}/versions/{corpusVersion}', { path });
    return awaitVerdict(client, published, waitSeconds);
  });
  return { ...removed, status, blockedReason };
}

export function describeRemoval(removal: Removal, keepDocuments = false): string {
  return `Removed ${removal.name}. ${keepDocuments ? 'Its documents stay.' : describeDocuments(removal)}`;
}

export function exitCodeOfRemoval({ status }: Removal): number {
  if (status === 'blocked') return BAD_VERDICT;
  return status === 'held' ? FAILED : 0;
}

function describeDocuments({ scope, corpusVersion, status, blockedReason }: Removal): string {
  if (corpusVersion === null) return 'It had no documents.';
  if (status === 'held')
    return `Its documents are served until the scope's gate passes ${corpusVersion}.`;
  if (status === 'blocked')
    return `Its documents are still served, since the gate blocked ${corpusVersion}. ${blockedReason ?? ''}`;
  return `Its documents are retired. To bring them back: footnote corpus restore --scope ${scope}`;
}
