import type { Labels } from '../../common/labels.js';

/** A half-open range of the stored text in UTF-16 units. Only citations count code points. */
export interface Span {
  start: number;
  end: number;
}

/** Source that a reader does not see as written: an escape, a link target, a tag, an entity. */
export interface Markup extends Span {
  shown: string;
}

export interface Section {
  /** From the outermost heading inwards, as a reader sees them. */
  headings: string[];
  /** The fragment that leads to this section on the user's own site. */
  anchor: string | null;
}

export type BlockKind =
  'heading' | 'paragraph' | 'list-item' | 'term' | 'table-header' | 'table-row' | 'code';

/** A run of quotable text. Blocks are in order and never overlap; text in none is not evidence. */
export interface Block extends Span {
  kind: BlockKind;
  /** An index into `sections`. */
  section: number;
  /**
   * The index of the block that this one is read with: a definition's term, a row's header, or
   * the line that introduces a list or a code sample. That block may have an owner in turn.
   */
  owner?: number;
  /** A fragment nearer than that of the section, such as the one of a term. */
  anchor?: string;
  page?: number;
  markup?: Markup[];
  /** The cells of a header or a row. */
  cells?: Span[];
  /**
   * The number of a list item. This and the next two are set only where the stored text has no
   * marks for them.
   */
  number?: number;
  /** The language of a code block. */
  language?: string;
  /** Set on the first block of a warning. */
  warning?: boolean;
  /** Set on text that OCR read from a picture. */
  ocr?: true;
}

export interface ParsedDocument {
  /** NFC, with no BOM and every line end LF. Offsets point into it. */
  text: string;
  title: string | null;
  sections: Section[];
  blocks: Block[];
  /** Left out when there are none. */
  labels?: Labels;
  /** The ids of the files whose text it holds. Left out when there are none. */
  includes?: string[];
  /** The SHA-256 of each of those files, or '' where it is not known. */
  includeHashes?: string[];
  /**
   * What could not be read. Each is a sentence without its subject, which is the document's name.
   */
  warnings?: string[];
  /** Whether more of it can be read once Tesseract is installed. */
  awaitsOcr?: boolean;
  /** Set when a secret was masked in the text. */
  masked?: true;
}

/**
 * The unit of first-stage search: the blocks from `firstBlock` up to, but not including,
 * `endBlock`.
 */
export interface Chunk extends Span {
  firstBlock: number;
  endBlock: number;
}

/** What is stored of a document beside its text. */
export type Structure = Pick<ParsedDocument, 'sections' | 'blocks'> & { chunks: Chunk[] };
