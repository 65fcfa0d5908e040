import type { ServiceClient } from '../client/index.js';
import { BAD_VERDICT, FAILED } from '../exit-codes.js';
import {
  type JsonOption,
  printNote,
  printResult,
  countOf,
  abbreviateList,
} from '../output/index.js';
import { describeFileNotes, MAX_LISTED_IDS } from './describe-file-notes.js';
import { FolderSync, type SyncOptions, type SyncResult } from './folder-sync.js';
import type { VersionSummary } from './published-version.js';

/**
 * Syncs a folder and prints the result. Files that fail are reported in the result, and are not
 * thrown.
 */
export async function ingestFolder(
  client: ServiceClient,
  folder: string,
  options: SyncOptions & JsonOption,
): Promise<SyncResult> {
  const result = await new FolderSync(client, folder, options).run();
  for (const line of describeFileNotes(result)) printNote(line);
  printResult(options, result, describe);
  return result;
}

/** 0 only if the scope now serves all of the folder, and 4 if a gate blocked it. */
export function exitCodeOf({ dryRun, status, failed }: SyncResult): number {
  if (status === 'blocked') return BAD_VERDICT;
  const wentLive = status === 'live' || status === 'replaced';
  return failed.length === 0 && (dryRun || wentLive) ? 0 : FAILED;
}

function describe(result: SyncResult): string {
  const { scope, added, changed, retired, accessChanged, unchanged, failed } = result;
  const counts = [
    `${added.length} added, ${changed.length} changed, ${retired.length} retired, ${unchanged} unchanged`,
    accessChanged.length > 0 && `${accessChanged.length} with a new access list`,
    failed.length > 0 && `${failed.length} failed`,
  ];
  const summary = `${scope}: ${counts.filter(Boolean).join(', ')}.`;
  if (result.dryRun) {
    const lines = Object.entries({
      add: added,
      change: changed,
      retire: retired,
      access: accessChanged,
    }).flatMap(([action, ids]) => ids.map((id) => `${action.padEnd(6)} ${id}`));
    return [...lines, summary, 'This was a dry run: nothing was changed.'].join('\n');
  }
  const undo = `Retired ${abbreviateList(retired, MAX_LISTED_IDS)}. To undo: footnote corpus restore --scope ${scope}`;
  return [
    summary,
    outcomeOf(result),
    ...originsOf(result),
    ...(retired.length > 0 && result.status === 'live' ? [undo] : []),
  ].join('\n');
}

function originsOf({ renamed, restricted, foreign, globs }: SyncResult): string[] {
  const renames = renamed.map(({ earlierId, laterId }) => `${earlierId} → ${laterId}`);
  return Object.entries({
    'Took only': globs.include,
    'Left out': globs.exclude,
    Renamed: renames,
    'Added under an access list': restricted,
    'Kept, as they came from elsewhere': foreign,
  }).flatMap(([label, ids]) =>
    ids.length > 0 ? `${label}: ${abbreviateList(ids, MAX_LISTED_IDS)}.` : [],
  );
}

export function outcomeOf({
  corpusVersion,
  previousVersion,
  status,
  documents,
  chunks,
  blockedReason,
}: VersionSummary): string {
  if (corpusVersion === null) return 'No file could be stored, so nothing was published.';
  const version = `${corpusVersion} (${countOf(documents ?? 0, 'document')}, ${countOf(chunks ?? 0, 'chunk')})`;
  if (status === 'held') return `Stored ${version}. It goes live when the scope's gate passes it.`;
  if (status === 'blocked') return `The gate blocked ${version}. ${blockedReason ?? ''}`;
  if (status === 'superseded') return `Stored ${version}, but a later version went live first.`;
  return corpusVersion === previousVersion ? `Still at ${version}.` : `Published ${version}.`;
}
