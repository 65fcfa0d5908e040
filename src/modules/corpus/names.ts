export { SCOPE_NAME, SCOPE_RULE } from '../../common/scope-name.js';

/** The `baseVersion` of a scope that has no version yet. */
export const NO_VERSION = 'none';

/** The folder of documents that were stored before folders were recorded. */
const UNKNOWN_FOLDER = '(unknown)';

const MAX_DOCUMENT_ID_BYTES = 1024;

/** Ids end up in archives, links and terminals, so they are plain relative paths. */
export function documentIdFault(id: string): string | null {
  if (Buffer.byteLength(id) > MAX_DOCUMENT_ID_BYTES) {
    return `must have at most ${MAX_DOCUMENT_ID_BYTES} bytes`;
  }
  if (/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\\]/u.test(id)) {
    return 'must have no control characters or backslashes';
  }
  if (id.split('/').some((part) => ['', '.', '..'].includes(part))) {
    return 'must be a relative path such as guide/retries.md, with no empty, "." or ".." part';
  }
  return null;
}

/** Safe to show as a link, and to add a fragment to. */
export function isPageUrl(text: string): boolean {
  if (!/^https?:\/\/[^\s#\p{Cc}]+$/iu.test(text) || !URL.canParse(text)) return false;
  return new URL(text).password === '';
}

/** A source's documents belong to the folder of this name and its id. */
export const SOURCE_FOLDER_PREFIX = 'source:';

export function isSourceFolder(name: string): boolean {
  return name.startsWith(SOURCE_FOLDER_PREFIX);
}

/** The folders whose documents are those of one that has had `names`. No source adopts those of no known origin. */
export function ownFolders(names: string[]): string[] {
  return names.length === 0 || names.some(isSourceFolder) ? names : [...names, UNKNOWN_FOLDER];
}
