import { sha256 } from '../../../common/hashing.js';
import { firstEndingAfter } from '../../../common/binary-search.js';
import type { Citation, Span, StoredDocument } from '../documents/document-model.js';
import { TextPositions } from './text-positions.js';

/** Code points of context on each side, enough to find a quote again after the text moves. */
const CONTEXT_LENGTH = 32;

const positionsCache = new WeakMap<StoredDocument, TextPositions>();

/** Builds the citation of a span: its exact quote, offsets in code points, place and link. */
export function cite(document: StoredDocument, span: Span): Citation {
  const { scope, documentId, documentVersion, title, text } = document;
  const positions = positionsOf(document);
  const startOffset = positions.offsetAt(span.start);
  const endOffset = positions.offsetAt(span.end);
  // Cut at the offsets, so that a span which splits a surrogate pair still cites whole characters.
  const between = (from: number, to: number) =>
    text.slice(positions.indexAt(Math.max(0, from)), positions.indexAt(to));
  const quote = between(startOffset, endOffset);
  const block = partAtOrAfter(document.blocks, span);
  const section = block && document.sections[block.section];
  const page = block?.page ?? null;
  const lines = {
    startLine: positions.lineAt(span.start),
    endLine: positions.lineAt(Math.max(span.start, span.end - 1)),
  };
  return {
    scope,
    documentId,
    documentVersion,
    chunkId: partAtOrAfter(document.chunks, span)?.chunkId ?? '',
    startOffset,
    endOffset,
    quoteSha256: sha256(quote),
    quote,
    prefix: between(startOffset - CONTEXT_LENGTH, startOffset),
    suffix: between(endOffset, endOffset + CONTEXT_LENGTH),
    title,
    headings: section?.headings ?? [],
    ...lines,
    page,
    url: linkTo(document.url, { page, ...lines, anchor: block?.anchor ?? section?.anchor }),
    ...(touchesOcr(document, span) && { ocr: true }),
    ...(document.labels && { labels: document.labels }),
  };
}

export function spanOf(
  document: StoredDocument,
  { startOffset, endOffset }: Pick<Citation, 'startOffset' | 'endOffset'>,
): Span {
  const positions = positionsOf(document);
  return { start: positions.indexAt(startOffset), end: positions.indexAt(endOffset) };
}

function touchesOcr({ blocks }: StoredDocument, { start, end }: Span): boolean {
  for (let at = firstEndingAfter(blocks, start); (blocks[at]?.start ?? end) < end; at++)
    if (blocks[at]?.ocr) return true;
  return false;
}

function positionsOf(document: StoredDocument): TextPositions {
  let positions = positionsCache.get(document);
  if (!positions) positionsCache.set(document, (positions = new TextPositions(document.text)));
  return positions;
}

/** The part that `span` starts in or, when it starts between two, the one after. */
function partAtOrAfter<Part extends Span>(parts: Part[], span: Span): Part | undefined {
  return parts[firstEndingAfter(parts, span.start)] ?? parts.at(-1);
}

/** The source view of a file at a commit on GitHub, GitLab or Gitea. It has line anchors only. */
const SOURCE_VIEW = /\/(blob|src\/commit)\/[\da-f]{40,64}\/[^?]+\?(plain=1|display=source)$/;

type Place = Pick<Citation, 'page' | 'startLine' | 'endLine'> & { anchor?: string | null };

function linkTo(url: string | null, { page, startLine, endLine, anchor }: Place): string | null {
  if (url === null) return null;
  if (page !== null) return `${url}#page=${page}`;
  if (SOURCE_VIEW.test(url)) {
    const last = url.includes('/-/blob/') ? `-${endLine}` : `-L${endLine}`;
    return `${url}#L${startLine}${endLine > startLine ? last : ''}`;
  }
  return anchor ? `${url}#${encodeURIComponent(anchor.toWellFormed())}` : url;
}
