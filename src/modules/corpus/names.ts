export const SCOPE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u;
export const SCOPE_RULE =
  'A scope name has 1 to 100 letters, digits, dots, dashes or underscores, and starts with a letter or digit.';

const MAX_DOCUMENT_ID_BYTES = 1024;

/** Ids end up in archives, links and terminals, so they are plain relative paths. */
export function documentIdFault(id: string): string | null {
  if (Buffer.byteLength(id) > MAX_DOCUMENT_ID_BYTES) {
    return `A document id has at most ${MAX_DOCUMENT_ID_BYTES} bytes.`;
  }
  if (/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\\]/u.test(id)) {
    return 'A document id has no control characters or backslashes.';
  }
  if (id.split('/').some((segment) => ['', '.', '..'].includes(segment))) {
    return 'A document id is a relative path such as guide/retries.md, with no empty, "." or ".." part.';
  }
  return null;
}

/** The `baseVersion` of a scope that has no version yet. */
export const NO_VERSION = 'none';
