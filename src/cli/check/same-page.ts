import { posix } from 'node:path';

interface Text {
  text: string;
  title: string | null;
}

/**
 * Whether a stored document is the page under check, perhaps as it was before an edit or a move.
 * A name alone does not settle it, since many folders have a README.md; nor does shared text
 * alone, since a summary may repeat its source word for word.
 */
export function isSamePage(
  page: Text & { absolutePath: string | null },
  document: Text & { documentId: string },
): boolean {
  const [own, theirs] = [linesOf(page.text), linesOf(document.text)];
  const shared = [...own].filter((line) => theirs.has(line)).length;
  const likeness = shared / Math.max(own.size, theirs.size, 1);
  const sameTitle = page.title !== null && page.title === document.title;
  const path = page.absolutePath ?? '';

  if (path.endsWith(`/${document.documentId}`)) {
    return document.documentId.includes('/') || sameTitle || shared > 0 || page.title === null;
  }
  const sameName = posix.parse(path).name === posix.parse(document.documentId).name;
  if (sameName) return sameTitle || likeness >= 0.3;
  if (sameTitle) return likeness >= 0.5;
  return own.size > 1 && likeness >= 0.8;
}

/** Cut at sentences too, so that one long line with one edit is still mostly the same. */
function linesOf(text: string): Set<string> {
  return new Set(
    text
      .split(/\n|(?<=[.!?])\s|(?<=[。！？])/)
      .map((line) => line.trim())
      .filter((line) => /[\p{L}\d]/u.test(line)),
  );
}
