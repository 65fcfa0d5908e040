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
import { type Entry, type Listing, SourceFailure } from './connector.js';
import { type NoteCode, noteOn } from './entry-notes.js';
import {
  examineFiles,
  type Finding,
  type Findings,
  isPage,
  isSurelyDocument,
  noteByName,
} from './examine-files.js';
import { contentOf, type FileStore, type RemoteFile, treeOf } from './file-store.js';
import type { Session } from './session.js';

export interface FilesState {
  /** Of all that the findings depend on. While it is the same, nothing is downloaded. */
  inputs: string;
  findings: [path: string, Finding][];
  /** About a site's configuration. Each starts with the file's path. */
  warnings: string[];
}

type FileListing = Pick<Listing, 'entries' | 'failed' | 'skipped'>;

const FAULTS: NoteCode[] = ['DOCUMENT_TOO_LARGE', 'INVALID_DOCUMENT_ID', 'STORED_ELSEWHERE'];

/** Lists a commit or a bucket by the rules that `footnote ingest` has for a folder. */
export async function listFiles(
  session: Session,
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

  const inputs = inputsOf(session, store);
  const unchanged = earlier?.inputs === inputs ? earlier : undefined;
  const known = new Map(earlier?.findings);
  const findings = unchanged ? known : await examineFiles(session, store, taken, known);
  const documents = taken.filter((file) => {
    const { note } = findingOn(findings, file);
    return !note || note === 'INCLUDED';
  });
  session.checkDocuments(documents.length);

  let assembly: Promise<Assembly> | undefined;
  const assembled = () =>
    (assembly ??= store.load(documents.filter(isPage)).then(() => {
      const paths = documents.map(({ path }) => path);
      return assemblePages(treeOf(store, listed), paths, { erased });
    }));
  if (!unchanged) place(findings, await assembled(), options.baseUrl);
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
  for (const file of new Map(taken.map((one) => [one.path, one])).values()) {
    const { note, ...finding } = findingOn(findings, file);
    if (!note) listing.entries.push({ ...entryOf(store, file, finding), read: () => read(file) });
    else if (FAULTS.includes(note)) listing.failed.push(noteOn(file.path, note));
    else if (!warnedOf.has(file.path)) listing.skipped.push(noteOn(file.path, note));
  }
  return { ...listing, state: { inputs, findings: [...findings], warnings } };
}

function warningsOf({ warnings, unlinked }: Assembly, baseUrl?: string): string[] {
  return baseUrl ? warnings : [...warnings, ...unlinked];
}

function inputsOf({ source, context }: Session, { files }: FileStore): string {
  const versions = sha256(
    files.map(({ key, version, isLink }) => [key, version, isLink]).join('\0'),
  );
  const erased = context.erased.toSorted();
  return fingerprint([versions, source.options, erased, PRODUCT_VERSION, PARSER_VERSIONS]);
}

function findingOn(findings: Findings, file: RemoteFile): Finding {
  const note = noteByName(file);
  return (!note && findings.get(file.path)) || { version: file.version, note };
}

/** Adds to each document's finding what the site that it is part of makes of it. */
function place(findings: Findings, { pages, partials }: Assembly, baseUrl = ''): void {
  for (const [path, finding] of findings) {
    if (partials.has(path)) finding.note = 'INCLUDED';
    if (finding.note) continue;
    const page = pages.get(path);
    finding.siteUrl = pageUrl(baseUrl, path, page?.address) || undefined;
    finding.hash = page && sha256(page.bytes);
    finding.hasIncludes = page?.includes.length ? true : undefined;
  }
}

function entryOf(store: FileStore, file: RemoteFile, finding: Finding): Omit<Entry, 'read'> {
  const { version, hash = version, siteUrl, hasIncludes } = finding;
  // A citation counts the lines of the stored text, which only for these is the file's own.
  const forLines = (isPage(file) && !hasIncludes) || formatOf(file.path) === 'text';
  const url = siteUrl ?? store.linkTo(file, forLines);
  return { path: file.path, url, fingerprint: sha256(`${hash} ${siteUrl ?? ''}`) };
}
