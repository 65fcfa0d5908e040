import type { Schema } from '../client/index.js';
import { progressOf } from '../ingest/ingestion-wait.js';
import { type Columns, fields } from '../output/index.js';

type Source = Schema<'Source'>;

export const SOURCE_COLUMNS: Columns<Source> = {
  NAME: (source) => source.name,
  SCOPE: (source) => source.scope,
  KIND: (source) => source.kind,
  URL: (source) => source.url,
  'LAST SYNC': (source) => source.lastSync?.finishedAt,
  RESULT: ({ lastSync }) => lastSync && resultOf(lastSync),
  NEXT: nextOf,
};

export function describeSource(source: Source): string {
  const { sourceId, name, scope, kind, url, options, credentials, labels, acl, lastSync } = source;
  return fields({
    source: sourceId,
    ...{ name, scope, kind, url, ...options, credentials },
    labels: Object.entries(labels).map((label) => label.join('=')),
    'open to': acl.length > 0 ? acl : 'the whole project',
    schedule: source.schedule,
    'last sync': lastSync && `${lastSync.finishedAt ?? ''}: ${resultOf(lastSync)}`,
    cause: lastSync?.error?.message ?? lastSync?.blockedReason,
    'last success': source.lastSuccessAt,
    next: nextOf(source),
  });
}

export function countsOf({
  added,
  changed,
  retired,
  unchanged,
  failed,
}: Schema<'IngestionCounts'>) {
  const counts = `${added} added, ${changed} changed, ${retired} retired, ${unchanged} unchanged`;
  return failed > 0 ? `${counts}, ${failed} failed` : counts;
}

function resultOf({ status, versionStatus, counts, error }: Schema<'Ingestion'>): string {
  if (status === 'needs_confirmation')
    return `would retire ${counts.retired}, and needs confirmation`;
  if (versionStatus === 'blocked') return 'blocked by the gate';
  if (versionStatus === 'held') return 'waiting for the gate';
  return error ? `failed: ${error.code}` : countsOf(counts);
}

function nextOf({ activeSync, paused, nextSyncAt }: Source): string {
  if (activeSync) return progressOf(activeSync).toLowerCase();
  return paused ? 'paused' : (nextSyncAt ?? 'when asked');
}
