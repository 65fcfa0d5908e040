import type { ParsedDocument } from './document-model.js';
import { withBareTerms } from './bare-terms.js';
import { readNotebook } from './data/read-notebook.js';
import { readOpenApi } from './data/read-openapi.js';
import { decodeText } from './decoding.js';
import { formatOf, SUPPORTED_EXTENSIONS } from './formats.js';
import { declaredCharset } from './html/declared-charset.js';
import { readHtml } from './html/read-html.js';
import { MEBIBYTE, PARSING_LIMITS } from './limits.js';
import { readMarkdown } from './markdown/read-markdown.js';
import { maskSecrets } from './mask-secrets.js';
import { applyNote, type PageNote, splitNote } from './sites/page-note.js';
import type { Ocr } from './ocr/recognition.js';
import { withPictureWarning } from './tables/unread-pictures.js';
import { readAsciidoc } from './text/read-asciidoc.js';
import { readPlainText } from './text/read-plain-text.js';
import { readRst } from './text/read-rst.js';
import { UnreadableDocument } from './unreadable-document.js';

export interface DocumentSource {
  bytes: Uint8Array;
  documentId: string;
  mediaType?: string;
  /** For a text file that is not Unicode and declares no charset. */
  encoding?: string;
  ocr?: Ocr;
}

/**
 * Parses a file of any supported format. Rejects with an `UnreadableDocument` that names the file
 * and the cause.
 */
export async function parseDocument(source: DocumentSource): Promise<ParsedDocument> {
  try {
    const { bytes, note } = splitNote(source.bytes);
    const document = withPictureWarning(await read({ ...source, bytes }, note));
    return await maskSecrets(applyNote(document, note));
  } catch (error) {
    throw error instanceof UnreadableDocument ? error.named(source.documentId) : error;
  }
}

async function read(source: DocumentSource, { anchors }: PageNote): Promise<ParsedDocument> {
  const { bytes, documentId, mediaType } = source;
  if (bytes.length > PARSING_LIMITS.fileBytes) {
    const reason = `is larger than ${PARSING_LIMITS.fileBytes / MEBIBYTE} MiB. Split it.`;
    throw new UnreadableDocument('DOCUMENT_TOO_LARGE', reason);
  }
  if (/^multipart\//i.test(mediaType ?? '')) {
    const reason = 'came in a form. Send its bytes as the whole body, as `curl -T FILE` does.';
    throw new UnreadableDocument('UNSUPPORTED_FORMAT', reason);
  }
  const charset = /;\s*charset="?([\w:.-]+)/i.exec(mediaType ?? '')?.[1];
  const encoding = source.encoding ?? charset;
  const format = formatOf(documentId, mediaType);
  switch (format) {
    case 'markdown':
    case 'mdx':
      return readMarkdown(decodeText(bytes, encoding), { mdx: format === 'mdx', anchors });
    case 'text':
      return withBareTerms(readPlainText(decodeText(bytes, encoding)));
    case 'rst':
      return readRst(decodeText(bytes, encoding));
    case 'asciidoc':
      return readAsciidoc(decodeText(bytes, encoding));
    case 'html':
      return readHtml(decodeText(bytes, declaredCharset(bytes) ?? encoding));
    case 'pdf':
      return withBareTerms(await (await import('./pdf/read-pdf.js')).readPdf(bytes, source.ocr));
    case 'picture':
      return (await import('./ocr/read-picture.js')).readPicture(bytes, source.ocr);
    case 'docx':
      return withBareTerms(await (await import('./docx/read-docx.js')).readDocx(bytes));
    case 'csv':
      return (await import('./sheets/read-csv.js')).readCsv(decodeText(bytes, encoding));
    case 'xlsx':
      return (await import('./sheets/read-xlsx.js')).readXlsx(bytes);
    case 'pptx':
      return (await import('./pptx/read-pptx.js')).readPptx(bytes);
    case 'notebook':
      return readNotebook(decodeText(bytes));
    case 'openapi':
      return readOpenApi(decodeText(bytes, encoding));
    case undefined:
      throw new UnreadableDocument(
        'UNSUPPORTED_FORMAT',
        `is in no format that Footnote reads. Send a Content-Type, or end its id in one of: ${SUPPORTED_EXTENSIONS.join(', ')}.`,
      );
  }
}
