import { commonList, narrows } from '../../corpus/access/list-rules.js';
import { isSkippableFailure } from '../../parsing/ocr/illustrations.js';
import {
  type Counts,
  type IngestionFault,
  type IngestionSettings,
  OUTCOMES,
  idOf,
} from './ingestion.js';
import type { PlannedIngestion } from './ingestion-planner.js';

/** The result of parsing one file. */
export interface ParseResult {
  documentId: string;
  documentVersion: string | null;
  error: IngestionFault | null;
  warnings: string[];
}

export type ParseResults = ReadonlyMap<string, ParseResult>;

export interface FileOutcome extends Partial<IngestionFault> {
  documentId: string;
  status: keyof Counts;
  warnings: string[];
  accessChanged: boolean;
}

export const NO_COUNTS = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Counts;

/**
 * Works out the documents to publish, and the outcome of each file. An upload with no parse result,
 * as in a dry run, is assumed to succeed.
 */
export function resolveOutcomes(
  { manifest, rows, files, plan }: Pick<PlannedIngestion, 'manifest' | 'rows' | 'files' | 'plan'>,
  results: ParseResults,
  settings: IngestionSettings,
) {
  const acl = settings.folder ? settings.folder.acl : settings.acl;
  const wasRead = (id: string) => files.has(id) && !results.get(id)?.error;
  // A file that failed keeps its old text, which may be what the wider list was not meant to show.
  const relist = plan.relist.filter(
    (document) => wasRead(document.documentId) || narrows(document.acl, acl ?? []),
  );
  const isRelisted = new Set(relist.map(idOf));
  const isListed = ({ documentId }: { documentId: string }) =>
    !acl || isRelisted.has(documentId) || wasRead(documentId);
  const members = [...relist, ...plan.claim.filter(isListed)];
  const versions = new Map(members.map((known) => [known.documentId, known.documentVersion]));
  for (const { documentId, documentVersion, error } of results.values()) {
    if (documentVersion && !error) versions.set(documentId, documentVersion);
  }
  // What is taken over must not stay open to more people than the rest of the folder.
  const folderAcl = manifest.folders.find(({ name }) => name === settings.folder?.name)?.acl ?? [];
  const narrowed = new Map(
    plan.claim
      .filter((document) => !narrows(folderAcl, document.acl))
      .map((document) => [document.documentId, commonList([document.acl, folderAcl])]),
  );
  const earlierIds = new Map(
    settings.renamed?.map(({ laterId, earlierId }) => [laterId, earlierId]),
  );
  const put = [...versions].map(([documentId, documentVersion]) => ({
    documentId,
    documentVersion,
    acl: acl ?? narrowed.get(documentId) ?? undefined,
    renamedFrom: earlierIds.get(documentId),
  }));

  const outcomes = new Map<string, FileOutcome>();
  const record = (
    documentId: string,
    status: FileOutcome['status'],
    fault?: IngestionFault | null,
  ) => {
    const warnings = results.get(documentId)?.warnings ?? [];
    const accessChanged = isRelisted.has(documentId);
    outcomes.set(documentId, { ...fault, documentId, status, warnings, accessChanged });
  };
  for (const { documentId, status, file, error } of rows.values()) {
    if (!file) record(documentId, status === 'skipped' ? status : 'failed', error);
  }
  for (const documentId of [...isRelisted].filter((id) => !outcomes.has(id)))
    record(documentId, 'unchanged');
  for (const documentId of files.keys()) record(documentId, 'unchanged');
  const before = new Map(
    manifest.documents.map((document) => [document.documentId, document.documentVersion]),
  );
  const statusOfRefused = (documentId: string, { code }: IngestionFault) => {
    if (code === 'DOCUMENT_ERASED') return 'erased';
    const isIncidental = settings.folder && !before.has(documentId);
    return isIncidental && isSkippableFailure(documentId, code) ? 'skipped' : 'failed';
  };
  for (const { documentId } of plan.upload) {
    const { error, documentVersion } = results.get(documentId) ?? {};
    if (error) record(documentId, statusOfRefused(documentId, error), error);
    else if (!before.has(documentId)) record(documentId, 'added');
    else if (before.get(documentId) !== documentVersion) record(documentId, 'changed');
  }
  for (const documentId of plan.erased) record(documentId, 'erased');
  for (const conflict of plan.conflicts) record(conflict.documentId, 'failed', conflict);
  for (const documentId of plan.retire) record(documentId, 'retired');
  return { put, outcomes: [...outcomes.values()] };
}

export function countsOf(outcomes: FileOutcome[]): Counts {
  const counts = { ...NO_COUNTS };
  for (const { status } of outcomes) counts[status]++;
  return counts;
}
