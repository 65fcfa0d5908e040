import { PARSING_LIMITS } from '../limits.js';
import { UnreadableDocument } from '../unreadable-document.js';
import { INSTALL_CHINESE, type Ocr, type RecognisedPage } from './recognition.js';

const MAX_RANGES = 20;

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

export function noOcrTextError({ readsChinese }: Ocr): UnreadableDocument {
  const advice = readsChinese ? '' : ` ${INSTALL_CHINESE}`;
  const reason = `has no sentences or figures that OCR could read.${advice}`;
  return new UnreadableDocument('DOCUMENT_HAS_NO_TEXT', reason);
}

export function tooManyScans(): UnreadableDocument {
  const reason = `has more than ${PARSING_LIMITS.ocrPages} scanned pages. Split it.`;
  return new UnreadableDocument('DOCUMENT_TOO_LARGE', reason);
}

/** Lists page numbers for a message, as in `pages 2-3, 7`. */
export function namedPages(numbers: number[]): string {
  const ranges = rangesOf(numbers);
  const named = ranges.slice(0, MAX_RANGES).join(', ') + (ranges[MAX_RANGES] ? ' and more' : '');
  return `${numbers.length === 1 ? 'page' : 'pages'} ${named}`;
}

function rangesOf(numbers: number[]): string[] {
  const firsts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const lasts = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return firsts.map((first, index) => [...new Set([first, lasts[index]])].join('-'));
}
