import { fingerprint, sha256 } from '../../../common/hashing.js';
import { PathFilter } from '../../../common/path-filter.js';
import { PRODUCT_VERSION } from '../../../common/product.js';
import {
  type Assembly,
  assemblePages,
  formatOf,
  pageUrl,
  PARSER_VERSIONS,
} from '../../parsing/index.js';
import { type ListingEntry, type Listing, SourceFailure } from './connector.js';
import { type NoteCode, entryNote } from './entry-notes.js';
import {
  examineFiles,
  type FileVerdict,
  type FileVerdicts,
  isPage,
  isSurelyDocument,
  noteByName,
} from './examine-files.js';
import { contentOf, type FileStore, type RemoteFile, treeOf } from './file-store.js';
import type { SyncSession } from './sync-session.js';

export interface FilesState {
  /**
   * A fingerprint of everything that the verdicts depend on. While it is the same, nothing is
   * downloaded.
   */
  inputs: string;
  findings: [path: string, FileVerdict][];
  /** Warnings about a site's configuration. Each starts with the file's path. */
  warnings: string[];
}

type FileListing = Pick<Listing, 'entries' | 'failed' | 'skipped'>;

const FAILURE_NOTES: NoteCode[] = ['DOCUMENT_TOO_LARGE', 'INVALID_DOCUMENT_ID', 'STORED_ELSEWHERE'];

/** Lists a commit or a bucket by the rules that `footnote ingest` has for a folder. */
export async function listFiles(
  session: SyncSession,
  earlier: FilesState | null | undefined,
  store: FileStore,
): Promise<FileListing & { state: FilesState }> {
  const { options } = session.source;
  const { erased } = session.context;
  const filter = new PathFilter(options);
  // A page may include a file that is not asked for as a document, but none that is excluded.
  const reachable = new PathFilter({ exclude: options.exclude, include: ['.*'] });
  const listed = store.files.filter(({ path, isOutside }) => !isOutside && reachable.enters(path));
  const taken = listed.filter(({ path }) => filter.takes(path));
  session.checkDocuments(taken.filter(isSurelyDocument).length);

  const inputs = inputsFingerprint(session, store);
  const unchanged = earlier?.inputs === inputs ? earlier : undefined;
  const known = new Map(earlier?.findings);
  const verdicts = unchanged ? known : await examineFiles(session, store, taken, known);
  const documents = taken.filter((file) => {
    const { note } = verdictOn(verdicts, file);
    return !note || note === 'INCLUDED';
  });
  session.checkDocuments(documents.length);

  let assembly: Promise<Assembly> | undefined;
  const assembled = () =>
    (assembly ??= store.load(documents.filter(isPage)).then(() => {
      const paths = documents.map(({ path }) => path);
      return assemblePages(treeOf(store, listed), paths, { erased });
    }));
  if (!unchanged) applyAssembly(verdicts, await assembled(), options.baseUrl);
  const warnings = unchanged?.warnings ?? warningsOf(await assembled(), options.baseUrl);

  const read = async (file: RemoteFile) => {
    const page = isPage(file) ? (await assembled()).pages.get(file.path) : undefined;
    const bytes = page ? Buffer.from(page.bytes) : await contentOf(store, file);
    if (bytes) return bytes;
    throw new SourceFailure('SOURCE_INCOMPLETE', `${file.path} changed during the sync.`);
  };
  const skipped = warnings.map((message) => {
    return { path: message.split(' ')[0] ?? '', code: 'UNREADABLE_CONFIGURATION', message };
  });
  const listing: FileListing = { entries: [], failed: [], skipped };
  const warnedOf = new Set(skipped.map(({ path }) => path));
  for (const file of new Map(taken.map((remoteFile) => [remoteFile.path, remoteFile])).values()) {
    const { note, ...verdict } = verdictOn(verdicts, file);
    if (!note) listing.entries.push({ ...entryOf(store, file, verdict), read: () => read(file) });
    else if (FAILURE_NOTES.includes(note)) listing.failed.push(entryNote(file.path, note));
    else if (!warnedOf.has(file.path)) listing.skipped.push(entryNote(file.path, note));
  }
  return { ...listing, state: { inputs, findings: [...verdicts], warnings } };
}

function warningsOf({ warnings, unlinked }: Assembly, baseUrl?: string): string[] {
  return baseUrl ? warnings : [...warnings, ...unlinked];
}

function inputsFingerprint({ source, context }: SyncSession, { files }: FileStore): string {
  const versions = sha256(
    files.map(({ key, version, isLink }) => [key, version, isLink]).join('\0'),
  );
  const erased = context.erased.toSorted();
  return fingerprint([versions, source.options, erased, PRODUCT_VERSION, PARSER_VERSIONS]);
}

function verdictOn(verdicts: FileVerdicts, file: RemoteFile): FileVerdict {
  const note = noteByName(file);
  return (!note && verdicts.get(file.path)) || { version: file.version, note };
}

/**
 * Adds to each document's verdict its site URL, its assembled hash, and whether it is only a
 * partial.
 */
function applyAssembly(verdicts: FileVerdicts, { pages, partials }: Assembly, baseUrl = ''): void {
  for (const [path, verdict] of verdicts) {
    if (partials.has(path)) verdict.note = 'INCLUDED';
    if (verdict.note) continue;
    const page = pages.get(path);
    verdict.siteUrl = pageUrl(baseUrl, path, page?.address) || undefined;
    verdict.hash = page && sha256(page.bytes);
    verdict.hasIncludes = page?.includes.length ? true : undefined;
  }
}

function entryOf(
  store: FileStore,
  file: RemoteFile,
  verdict: FileVerdict,
): Omit<ListingEntry, 'read'> {
  const { version, hash = version, siteUrl, hasIncludes } = verdict;
  // Citations count lines of the stored text, which match the file's only for these.
  const forLines = (isPage(file) && !hasIncludes) || formatOf(file.path) === 'text';
  const url = siteUrl ?? store.linkTo(file, forLines);
  return { path: file.path, url, fingerprint: sha256(`${hash} ${siteUrl ?? ''}`) };
}
