import { yieldIfDue } from '../../../common/time-slice.js';
import { documentIdFault } from '../../corpus/index.js';
import {
  formatOf,
  Illustrations,
  isIcon,
  isOpenApi,
  isPicture,
  pageSizesOf,
  PARSING_LIMITS,
} from '../../parsing/index.js';
import type { NoteCode } from './entry-notes.js';
import { contentOf, type FileStore, type RemoteFile } from './file-store.js';
import type { SyncSession } from './sync-session.js';

/** The result of examining a file. A file with a `note` is not listed as an entry. */
export interface FileVerdict {
  version: string;
  note?: NoteCode;
  /** For a page, the hash of its text with the files that it includes. */
  hash?: string;
  siteUrl?: string;
  hasIncludes?: boolean;
}

export type FileVerdicts = Map<string, FileVerdict>;

const PAGE_FORMATS = ['markdown', 'mdx', 'rst', 'asciidoc'];
/**
 * These notes depend on other files, so they are worked out again even if the file is unchanged.
 */
const CONTEXTUAL_NOTES: (NoteCode | undefined)[] = [
  'INCLUDED',
  'ILLUSTRATION',
  'INVALID_DOCUMENT_ID',
];
const LFS_POINTER = 'version https://git-lfs.github.com/spec/';

/**
 * Whether the file is a page, which may include other files and be published by a site generator.
 */
export function isPage({ path }: RemoteFile): boolean {
  return PAGE_FORMATS.includes(formatOf(path) ?? '');
}

/**
 * Whether the name alone shows a document. Most YAML and JSON is data, and most pictures hold no
 * text.
 */
export function isSurelyDocument({ path }: RemoteFile): boolean {
  return ![undefined, 'openapi', 'picture'].includes(formatOf(path));
}

export function noteByName(file: RemoteFile): NoteCode | undefined {
  const { path, isLink, isArchived } = file;
  if (isLink) return 'NOT_FOLLOWED';
  if (!formatOf(path)) return 'UNSUPPORTED_FORMAT';
  const fault = isArchived ? 'STORED_ELSEWHERE' : documentIdFault(path) && 'INVALID_DOCUMENT_ID';
  if (!fault) return undefined;
  return isSurelyDocument(file) ? fault : 'UNSUPPORTED_FORMAT';
}

/** Downloads the files that may be documents and are not `known`, and looks at what they hold. */
export async function examineFiles(
  { context }: SyncSession,
  store: FileStore,
  files: RemoteFile[],
  known: FileVerdicts,
): Promise<FileVerdicts> {
  const candidates = files.filter((file) => !noteByName(file));
  context.onProgress({ found: candidates.length, checked: 0 });
  const illustrations = await illustrationsAmong(store, candidates);
  const isKnown = ({ path, version }: RemoteFile) =>
    known.get(path)?.version === version && !CONTEXTUAL_NOTES.includes(known.get(path)?.note);
  await loadAll(
    store,
    candidates.filter((file) => !isKnown(file) && !illustrations.has(file.path)),
  );

  const verdicts: FileVerdicts = new Map();
  const noteFor = async (file: RemoteFile): Promise<NoteCode | undefined> => {
    if (verdicts.has(file.path)) return 'INVALID_DOCUMENT_ID';
    if (illustrations.has(file.path)) return 'ILLUSTRATION';
    if (isKnown(file)) return known.get(file.path)?.note;
    return noteByContent(file, await contentOf(store, file));
  };
  for (const file of candidates) {
    verdicts.set(file.path, { version: file.version, note: await noteFor(file) });
    context.onProgress({ found: candidates.length, checked: verdicts.size });
    await yieldIfDue();
  }
  return verdicts;
}

async function illustrationsAmong(store: FileStore, files: RemoteFile[]): Promise<Illustrations> {
  const illustrations = new Illustrations();
  if (!files.some(({ path }) => isPicture(path))) return illustrations;
  const pages = files.filter(({ path }) => Illustrations.mayShowPictures(path));
  await loadAll(store, pages);
  for (const page of pages) illustrations.addPage((await contentOf(store, page))?.toString() ?? '');
  return illustrations;
}

function loadAll(store: FileStore, files: RemoteFile[]): Promise<void> {
  return store.load(files.filter((file) => (store.sizeOf(file) ?? 0) <= PARSING_LIMITS.fileBytes));
}

function noteByContent(file: RemoteFile, bytes: Buffer | undefined): NoteCode | undefined {
  if (isSurelyDocument(file)) {
    if (!bytes) return 'DOCUMENT_TOO_LARGE';
    const isPointer = bytes.length < 1024 && bytes.toString().startsWith(LFS_POINTER);
    return isPointer ? 'STORED_ELSEWHERE' : undefined;
  }
  const holdsText = isPicture(file.path)
    ? bytes && pageSizesOf(bytes)?.some((size) => !isIcon(size))
    : bytes && isOpenApi(bytes.toString());
  return holdsText ? undefined : 'UNSUPPORTED_FORMAT';
}
