import { PARSING_LIMITS } from '../limits.js';
import { INSTALL_CHINESE, type Ocr, type RecognisedPage, scaled } from '../ocr/recognition.js';
import { UnreadableDocument } from '../unreadable-document.js';
import { MARGIN } from './page-furniture.js';
import type { PageContent, Run } from './pdf-file.js';

const UNMAPPED_GLYPH = /(?![\n\t])[\p{Cc}\p{Co}\ufffd]/gu;
/** The share of a page that pictures must cover if it has no text, and if it has a line or two. */
const LEAST_COVER = { bare: 0.05, captioned: 0.35 };
const LONGEST_CAPTION = 120;
/** With this many curved shapes and no text, a page's letters were turned into outlines. */
const FEWEST_OUTLINES = 40;
const MOST_RANGES = 20;

/** Whether a reader sees text that the file does not hold. A scanner's stamp in a margin is no text. */
export function isScanned(page: PageContent): boolean {
  const { runs, height, pictureCover = 0, outlines = 0 } = page;
  const { length } = textOf(runs.filter(({ y }) => Math.min(y, height - y) > MARGIN * height));
  const isCaptioned = textOf(runs).length < 2 * LONGEST_CAPTION && length < LONGEST_CAPTION;
  return (
    isIllegible(page) ||
    (runs.length === 0 && outlines >= FEWEST_OUTLINES) ||
    (isCaptioned &&
      !page.isOcr &&
      pictureCover >= (length === 0 ? LEAST_COVER.bare : LEAST_COVER.captioned))
  );
}

export function isIllegible({ runs }: PageContent): boolean {
  const text = textOf(runs);
  return text.replace(UNMAPPED_GLYPH, '').length < 0.7 * text.length;
}

/** The page with what OCR found beside its own text, which is exact and stays. */
export function withRecognised(page: PageContent, recognised?: RecognisedPage): PageContent {
  if (!recognised) return page;
  const own = isIllegible(page) ? [] : page.runs;
  const found = scaled(recognised, page.height / recognised.height).runs.filter(
    (run) => !own.some((other) => overlap(run, other)),
  );
  const top = found[0]?.y;
  if (top === undefined) return { ...page, runs: own };
  const runs = [...own.filter(({ y }) => y < top), ...found, ...own.filter(({ y }) => y >= top)];
  return { ...page, runs, isOcr: true };
}

export function doubtWarnings(pages: RecognisedPage[], { readsChinese }: Ocr): string[] {
  const doubtful = pages.filter((page) => page.isDoubtful).map((page) => page.number);
  const empty = pages.filter((page) => !page.isDoubtful && page.runs.length === 0);
  const advice = readsChinese ? '' : ` ${INSTALL_CHINESE}`;
  return [
    doubtful.length > 0 &&
      `is doubtful on ${namedPages(doubtful)}, where OCR may have misread or missed words. Compare it with the original.${advice}`,
    empty.length > 0 &&
      `has no text that OCR could find on ${namedPages(empty.map((page) => page.number))}.`,
  ].filter((warning) => warning !== false);
}

export function unreadByOcr({ readsChinese }: Ocr): UnreadableDocument {
  const advice = readsChinese ? '' : ` ${INSTALL_CHINESE}`;
  const reason = `has no sentences or figures that OCR could read.${advice}`;
  return new UnreadableDocument('DOCUMENT_HAS_NO_TEXT', reason);
}

export function tooManyScans(): UnreadableDocument {
  const reason = `has more than ${PARSING_LIMITS.ocrPages} scanned pages. Split it.`;
  return new UnreadableDocument('DOCUMENT_TOO_LARGE', reason);
}

function textOf(runs: Run[]): string {
  return runs.map(({ text }) => text).join('');
}

function overlap(one: Run, other: Run): boolean {
  const isLevel = Math.abs(one.y - other.y) < 0.6 * other.size;
  return isLevel && one.left < other.right && other.left < one.right;
}

/** Such as `pages 2-3, 7`. */
export function namedPages(numbers: number[]): string {
  const ranges = rangesOf(numbers);
  const named = ranges.slice(0, MOST_RANGES).join(', ') + (ranges[MOST_RANGES] ? ' and more' : '');
  return `${numbers.length === 1 ? 'page' : 'pages'} ${named}`;
}

function rangesOf(numbers: number[]): string[] {
  const firsts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const lasts = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return firsts.map((first, index) => [...new Set([first, lasts[index]])].join('-'));
}
