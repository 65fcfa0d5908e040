import type { Labels } from '../../../common/labels.js';
import type { Chunk, ParsedDocument } from '../../parsing/index.js';

export type {
  Block,
  BlockKind,
  Chunk,
  Markup,
  ParsedDocument,
  Section,
  Span,
} from '../../parsing/index.js';

export interface DocumentRef {
  scope: string;
  documentId: string;
  documentVersion: string;
}

/** One immutable version of a document. */
export interface StoredDocument extends ParsedDocument, DocumentRef {
  /** Never null here: a document with no title of its own goes by its id. */
  title: string;
  url: string | null;
  chunks: (Chunk & { chunkId: string })[];
}

/** One scope at one published version. */
export interface PinnedCorpus {
  scope: string;
  version: string;
}

export interface Citation extends DocumentRef {
  chunkId: string;
  /** Offsets count code points, and the range is half-open. */
  startOffset: number;
  endOffset: number;
  quoteSha256: string;
  quote: string;
  prefix: string;
  suffix: string;
  title: string;
  headings: string[];
  startLine: number;
  endLine: number;
  page: number | null;
  url: string | null;
  /** Set if OCR read the quote from a picture, and otherwise left out. */
  ocr?: boolean;
  /** The document's labels. Left out when it has none. */
  labels?: Labels;
}
