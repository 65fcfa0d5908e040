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
  const [pageLines, documentLines] = [linesOf(page.text), linesOf(document.text)];
  const shared = [...pageLines].filter((line) => documentLines.has(line)).length;
  const similarity = shared / Math.max(pageLines.size, documentLines.size, 1);
  const sameTitle = page.title !== null && page.title === document.title;
  const path = page.absolutePath ?? '';

  if (path.endsWith(`/${document.documentId}`)) {
    return document.documentId.includes('/') || sameTitle || shared > 0 || page.title === null;
  }
  const sameName = posix.parse(path).name === posix.parse(document.documentId).name;
  if (sameName) return sameTitle || similarity >= 0.3;
  if (sameTitle) return similarity >= 0.5;
  return pageLines.size > 1 && similarity >= 0.8;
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
