import { Problem } from '../../common/problem.js';
import { MEBIBYTE, PARSING_LIMITS } from './limits.js';

const STATUS = {
  UNSUPPORTED_FORMAT: 415,
  DOCUMENT_TOO_LARGE: 413,
  DOCUMENT_TOO_COMPLEX: 422,
  INVALID_ENCODING: 422,
  DOCUMENT_DAMAGED: 422,
  DOCUMENT_ENCRYPTED: 422,
  DOCUMENT_HAS_NO_TEXT: 422,
} as const;

export type UnreadableCode = keyof typeof STATUS;

/**
 * A fault of the file, not of the service. `reason` is a sentence without its subject, the
 * document's name.
 */
export class UnreadableDocument extends Problem {
  declare readonly code: UnreadableCode;

  constructor(
    code: UnreadableCode,
    readonly reason: string,
    documentId = 'The document',
  ) {
    super(STATUS[code], code, `${documentId} ${reason}`);
  }

  named(documentId: string): UnreadableDocument {
    return new UnreadableDocument(this.code, this.reason, documentId);
  }
}

export function checkNesting(depth: number): void {
  if (depth <= PARSING_LIMITS.nesting) return;
  throw new UnreadableDocument(
    'DOCUMENT_TOO_COMPLEX',
    `nests more than ${PARSING_LIMITS.nesting} levels deep. Flatten its structure.`,
  );
}

export function checkColumns(count: number): void {
  if (count <= PARSING_LIMITS.columns) return;
  throw new UnreadableDocument(
    'DOCUMENT_TOO_COMPLEX',
    `has a table of more than ${PARSING_LIMITS.columns} columns. Split the table.`,
  );
}

export function checkPieces(count: number): void {
  if (count <= PARSING_LIMITS.pieces) return;
  throw new UnreadableDocument(
    'DOCUMENT_TOO_LARGE',
    `has more than ${PARSING_LIMITS.pieces / 1e6} million paragraphs and cells. Split it.`,
  );
}

export function checkTextLength(length: number): void {
  if (length <= PARSING_LIMITS.textLength) return;
  throw new UnreadableDocument(
    'DOCUMENT_TOO_LARGE',
    `has more than ${PARSING_LIMITS.textLength / 1e6} million characters. Split it.`,
  );
}

export function checkExpandedBytes(bytes: number): void {
  if (bytes <= PARSING_LIMITS.expandedBytes) return;
  throw new UnreadableDocument(
    'DOCUMENT_TOO_LARGE',
    `expands to more than ${PARSING_LIMITS.expandedBytes / MEBIBYTE} MiB. Split it.`,
  );
}
