import type { TextRun } from '../pdf/pdf-file.js';

/** What OCR found on one page, upright and level, in the pixels of its picture. */
export interface RecognisedPage {
  number: number;
  height: number;
  runs: TextRun[];
  /** From 0 to 100, over all its characters. It is 0 for a page with none. */
  confidence: number;
  /** Whether a figure, or more than a few words, may have been misread. */
  isDoubtful: boolean;
}

/** The OCR context of a reader. It is undefined where Tesseract is not installed. */
export interface Ocr {
  readsChinese: boolean;
  /** The recognised pages, once the reader has asked for them by throwing `OcrNeeded`. */
  pages?: RecognisedPage[];
}

export const INSTALL_TESSERACT =
  'Install Tesseract where Footnote runs (apt-get install tesseract-ocr tesseract-ocr-chi-sim, or brew install tesseract tesseract-lang), and restart Footnote.';
export const INSTALL_CHINESE =
  'To read Chinese, install tesseract-ocr-chi-sim and restart Footnote.';

/**
 * Thrown by a reader that needs these pages recognised, so that it frees its thread until they are.
 */
export class OcrNeeded extends Error {
  constructor(readonly pages: number[]) {
    super('Some pages need OCR.');
  }
}

export function recognisedPages(ocr: Ocr, numbers: number[]): RecognisedPage[] {
  if (!ocr.pages) throw new OcrNeeded(numbers);
  return ocr.pages;
}

/** The runs and the height of a page in other units. */
export function scaled({ runs, height }: RecognisedPage, factor: number) {
  return {
    height: height * factor,
    runs: runs.map((run): TextRun => ({
      ...run,
      left: run.left * factor,
      right: run.right * factor,
      y: run.y * factor,
      size: run.size * factor,
    })),
  };
}
