export { SCOPE_NAME, SCOPE_RULE } from '../../common/scope-name.js';

/** The `baseVersion` of a scope that has no version yet. */
export const NO_VERSION = 'none';

/** The folder of documents that were stored before folders were recorded. */
const UNKNOWN_FOLDER = '(unknown)';

const MAX_DOCUMENT_ID_BYTES = 1024;

/**
 * Why an id is invalid, or null. Ids appear in archives, links and terminals, so they must be plain
 * relative paths.
 */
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

/** Whether a URL is safe to show as a link, and to add a fragment to. */
export function isPageUrl(text: string): boolean {
  if (!/^https?:\/\/[^\s#\p{Cc}]+$/iu.test(text) || !URL.canParse(text)) return false;
  return new URL(text).password === '';
}

/** A source's folder is named by this prefix and the source's id. */
export const SOURCE_FOLDER_PREFIX = 'source:';

export function isSourceFolder(name: string): boolean {
  return name.startsWith(SOURCE_FOLDER_PREFIX);
}

/**
 * The folder names whose documents belong to a folder that has had `names`. An ingested folder also
 * adopts documents of unknown origin, and a source does not.
 */
export function ownFolders(names: string[]): string[] {
  return names.length === 0 || names.some(isSourceFolder) ? names : [...names, UNKNOWN_FOLDER];
}
