import type { Schema, ServiceClient } from '../client/index.js';
import { BAD_VERDICT, FAILED } from '../exit-codes.js';
import { MAX_LISTED_IDS, describeFileNotes } from '../ingest/describe-file-notes.js';
import { readOutcomes } from '../ingest/file-outcomes.js';
import { outcomeOf } from '../ingest/ingest-folder.js';
import { awaitIngestion } from '../ingest/ingestion-wait.js';
import { awaitEmbedding } from '../ingest/embedding-wait.js';
import { awaitVersion } from '../ingest/published-version.js';
import { oneLine, printError, printNote, abbreviateList } from '../output/index.js';
import { countsOf } from './describe-source.js';

type Source = Schema<'Source'>;

/** What `--json` prints of a sync. `status` is that of its version, as for an ingest. */
export type SyncReport = Awaited<ReturnType<typeof followSync>>;

/** Waits for a sync, and says on standard error what went wrong in it. */
export async function followSync(
  client: ServiceClient,
  source: Source,
  started: Schema<'Ingestion'>,
  waitSeconds: number,
) {
  const sync = await awaitIngestion(client, started);
  const outcomes = await readOutcomes(client, sync);
  const version = await awaitVersion(client, sync, waitSeconds);
  const { sourceId, name, scope } = source;
  const { ingestionId, counts, error, gitCommit } = sync;
  for (const line of describeFileNotes(outcomes)) printNote(line);
  if (error) printError(oneLine(`${name}: ${error.message} (${error.code})`));
  if (sync.status === 'needs_confirmation') {
    printNote(
      `It would retire ${abbreviateList(outcomes.retired, MAX_LISTED_IDS)}.`,
      `To go ahead: footnote source sync ${name} --scope ${scope} --confirm-retirement`,
    );
  }
  return {
    ...{ sourceId, name, scope, ingestionId, syncStatus: sync.status, error, counts },
    ...{ ...version, gitCommit, ...outcomes },
  };
}

export function describeSync(report: SyncReport): string {
  const { name, syncStatus, counts } = report;
  if (syncStatus === 'cancelled') return `${name}: the sync was cancelled by an edit or a pause.`;
  if (syncStatus !== 'succeeded') return `${name}: nothing was changed.`;
  const unserved = report.status === 'blocked' || report.status === 'held' ? ', but not live' : '';
  return `${name}: ${countsOf(counts)}${unserved}.\n${outcomeOf(report)}`;
}

/** Sets the exit status as an ingest does, and waits until the scopes are embedded. */
export async function finishSyncs(client: ServiceClient, reports: SyncReport[], deadline: number) {
  const isComplete = ({ syncStatus, counts, status }: SyncReport) =>
    syncStatus === 'succeeded' &&
    counts.failed === 0 &&
    status !== 'held' &&
    status !== 'superseded';
  if (!reports.every(isComplete)) process.exitCode = FAILED;
  else if (reports.some(({ status }) => status === 'blocked')) process.exitCode = BAD_VERDICT;
  const live = reports.filter(({ status }) => status === 'live' || status === 'replaced');
  for (const scope of new Set(live.map((report) => report.scope)))
    await awaitEmbedding(client, scope, deadline);
}
