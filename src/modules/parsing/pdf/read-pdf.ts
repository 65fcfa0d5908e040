import type { ParsedDocument } from '../document-model.js';
import { PARSING_LIMITS } from '../limits.js';
import { doubtWarnings, namedPages, noOcrTextError, tooManyScans } from '../ocr/ocr-messages.js';
import { INSTALL_TESSERACT, type Ocr, recognisedPages } from '../ocr/recognition.js';
import { UnreadableDocument } from '../unreadable-document.js';
import { openPdf, type PdfFile } from './pdf-file.js';
import { readPages } from './read-pages.js';
import { isIllegible, isScanned, withRecognised } from './scanned-pages.js';

export async function readPdf(bytes: Uint8Array, ocr?: Ocr): Promise<ParsedDocument> {
  const file = await openPdf(bytes);
  const scans = file.pages.flatMap((page, index) => (isScanned(page) ? index + 1 : []));
  if (!ocr || scans.length === 0 || scans.length > PARSING_LIMITS.ocrPages)
    return withoutOcr(file, scans);

  const recognised = recognisedPages(ocr, scans);
  const byNumber = new Map(recognised.map((page) => [page.number, page]));
  const pages = file.pages.map((page, index) => withRecognised(page, byNumber.get(index + 1)));
  const document = readPages({ ...file, pages });
  if (document.blocks.length === 0) throw noOcrTextError(ocr);
  return { ...document, warnings: [...doubtWarnings(recognised, ocr), ...document.warnings] };
}

function withoutOcr(file: PdfFile, scans: number[]): ParsedDocument {
  const pages = file.pages.map((page) => (isIllegible(page) ? { ...page, runs: [] } : page));
  const document = readPages({ ...file, pages });
  const isTooLong = scans.length > PARSING_LIMITS.ocrPages;
  if (document.blocks.length === 0) {
    if (isTooLong) throw tooManyScans();
    const cause = file.pages.some(isIllegible) ? 'has fonts that do not map to text' : 'is scanned';
    const reason =
      scans.length > 0 ? `${cause}, and needs OCR. ${INSTALL_TESSERACT}` : 'has no text.';
    throw new UnreadableDocument('DOCUMENT_HAS_NO_TEXT', reason);
  }
  if (scans.length === 0) return document;
  const remedy = isTooLong ? `It ${tooManyScans().reason}` : INSTALL_TESSERACT;
  const unread = `was not read on ${namedPages(scans)}, where it needs OCR. ${remedy}`;
  return { ...document, warnings: [unread, ...document.warnings], awaitsOcr: !isTooLong };
}
