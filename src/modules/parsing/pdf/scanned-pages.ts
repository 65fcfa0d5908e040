import { type RecognisedPage, scaled } from '../ocr/recognition.js';
import { MARGIN } from './headers-and-footers.js';
import type { PageContent, TextRun } from './pdf-file.js';

const UNMAPPED_GLYPH = /(?![\n\t])[\p{Cc}\p{Co}\ufffd]/gu;
/**
 * The share of a page that pictures must cover for it to be a scan, with no text and with a
 * caption.
 */
const MIN_COVER = { bare: 0.05, captioned: 0.35 };
const MAX_CAPTION_LENGTH = 120;
/** With this many curved shapes and no text, a page's letters were turned into outlines. */
const MIN_OUTLINES = 40;

/**
 * Whether a page shows text that the file does not hold. A scanner's stamp in a margin is ignored.
 */
export function isScanned(page: PageContent): boolean {
  const { runs, height, pictureCover = 0, outlines = 0 } = page;
  const { length } = textOf(runs.filter(({ y }) => Math.min(y, height - y) > MARGIN * height));
  const isCaptioned = textOf(runs).length < 2 * MAX_CAPTION_LENGTH && length < MAX_CAPTION_LENGTH;
  return (
    isIllegible(page) ||
    (runs.length === 0 && outlines >= MIN_OUTLINES) ||
    (isCaptioned &&
      !page.isOcr &&
      pictureCover >= (length === 0 ? MIN_COVER.bare : MIN_COVER.captioned))
  );
}

export function isIllegible({ runs }: PageContent): boolean {
  const text = textOf(runs);
  return text.replace(UNMAPPED_GLYPH, '').length < 0.7 * text.length;
}

/**
 * Merges OCR results into a page. The page's own text is exact, so it is kept where the two
 * overlap.
 */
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

function textOf(runs: TextRun[]): string {
  return runs.map(({ text }) => text).join('');
}

function overlap(one: TextRun, other: TextRun): boolean {
  const isLevel = Math.abs(one.y - other.y) < 0.6 * other.size;
  return isLevel && one.left < other.right && other.left < one.right;
}
