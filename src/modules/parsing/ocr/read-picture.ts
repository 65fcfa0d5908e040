import type { ParsedDocument } from '../document-model.js';
import { PARSING_LIMITS } from '../limits.js';
import { readPages } from '../pdf/read-pages.js';
import { doubtWarnings, tooManyScans, noOcrTextError } from './ocr-messages.js';
import { UnreadableDocument } from '../unreadable-document.js';
import { isIcon, pageSizesOf } from './picture-file.js';
import {
  INSTALL_TESSERACT,
  type Ocr,
  type RecognisedPage,
  recognisedPages,
  scaled,
} from './recognition.js';

/** In points. The rules for reading a page expect text of about this size. */
const BODY_SIZE = 11;
const WORD = /\p{sc=Han}{1,2}|[\p{L}\d][^\s\p{sc=Han}]*/gu;

export function readPicture(bytes: Uint8Array, ocr?: Ocr): ParsedDocument {
  const sizes = pageSizesOf(bytes);
  if (!sizes) {
    const reason = 'is in no format that Footnote reads, although it is named as a picture.';
    throw new UnreadableDocument('UNSUPPORTED_FORMAT', reason);
  }
  if (sizes.length > PARSING_LIMITS.ocrPages) throw tooManyScans();
  if (sizes.some(({ width, height }) => width * height > PARSING_LIMITS.pixels)) {
    const reason = `has more than ${PARSING_LIMITS.pixels / 1e6} million pixels. Scale it down.`;
    throw new UnreadableDocument('DOCUMENT_TOO_LARGE', reason);
  }
  if (sizes.every(isIcon))
    throw new UnreadableDocument('DOCUMENT_HAS_NO_TEXT', 'is too small a picture to hold text.');
  if (!ocr) throw new UnreadableDocument('UNSUPPORTED_FORMAT', `needs OCR. ${INSTALL_TESSERACT}`);

  const numbers = sizes.map((_, index) => index + 1);
  const recognised = recognisedPages(ocr, numbers);
  if (!looksLikeDocument(recognised)) throw noOcrTextError(ocr);
  const pages = recognised.map((page) => {
    const body = page.runs.reduce((least, { size }) => Math.min(least, size), page.height);
    return {
      ...scaled(page, BODY_SIZE / body),
      rules: { across: [], down: [] },
      isOcr: true as const,
    };
  });
  const document = readPages({ pages, bookmarks: [] });
  if (document.blocks.length === 0) throw noOcrTextError(ocr);
  return { ...document, warnings: [...doubtWarnings(recognised, ocr), ...document.warnings] };
}

/**
 * Whether the text has sentences or figures, unlike the name on a logo or the labels in a
 * screenshot.
 */
function looksLikeDocument(pages: RecognisedPage[]): boolean {
  const phrases = pages.flatMap(({ runs }) =>
    runs.map(({ text }) => ({ text, words: text.match(WORD)?.length ?? 0 })),
  );
  const count = (among: typeof phrases) => among.reduce((sum, { words }) => sum + words, 0);
  const prose = phrases.filter(({ words }) => words >= 4);
  const figures = phrases.filter(({ text }) => /\d/.test(text));
  return (
    count(prose) >= 10 ||
    prose.some(({ text }) => /[\d:：]|[.。]$/.test(text)) ||
    figures.some(({ text, words }) => words >= 2 && /\p{L}[:：]/u.test(text)) ||
    (figures.length >= 2 && count(phrases) >= 6 && figures.length >= phrases.length / 5)
  );
}
