import { namedPages } from '../ocr/ocr-messages.js';
import type { ParsedDocument } from '../document-model.js';
import { CALLOUT_LABEL, LIST_MARKER, looksLikeName } from '../text-patterns.js';
import { Transcript } from '../transcript.js';
import { pageBodies, withoutLinkedContents, withoutListings } from './headers-and-footers.js';
import type { PageLine } from './page-lines.js';
import { type Passage, passagesOf } from './passages.js';
import type { PdfFile } from './pdf-file.js';
import { linesOfPage } from './ruled-tables.js';
import { continuationOf } from './run-on-sentences.js';
import { TableWriter } from './table-writer.js';
import { bodySizeOf, headingLevels } from './typography.js';
import { Vocabulary } from './words.js';

/** What programs write into the title field when the author has not. */
const PLACEHOLDER_TITLE = /^(?:untitled|unknown|about:|microsoft word - )|\.[a-z]{2,4}$/i;
const CHARACTER_WIDTH = 0.6;

/** Finds the structure of pages from where their text stands. */
export function readPages(file: PdfFile): ParsedDocument & { warnings: string[] } {
  const pages = file.pages.map(({ height, runs, rules }, index) => ({
    height,
    lines: linesOfPage(runs, rules, index + 1),
  }));
  const bodySize = bodySizeOf(pages.flatMap((page) => page.lines));
  const bodies = pageBodies(pages, bodySize);
  const lines = withoutLinkedContents(bodies.flatMap(withoutListings), bodySize);
  const headings = headingLevels(lines, bodySize, file.bookmarks);
  const writer = new PassageWriter(new Vocabulary(lines.map((line) => line.text)), headings);
  const passages = passagesOf(lines, headings);
  const isOcr = (page = 0) => file.pages[page - 1]?.isOcr;
  for (const [index, passage] of passages.entries()) {
    const next = continuationOf(passages, index);
    // A sentence that is cited on an exact page may not end in words from OCR.
    const staysExact = isOcr(passage.first.page) ?? !isOcr(next?.first.page);
    writer.write(passage, passages[index + 1], staysExact ? next : undefined);
  }
  const title = PLACEHOLDER_TITLE.test(file.title ?? '') ? undefined : file.title;
  const document = writer.transcript.finish(title);
  for (const block of document.blocks) if (isOcr(block.page)) block.ocr = true;
  return { ...document, warnings: tableWarnings([...writer.tables.doubtful]) };
}

function tableWarnings(pages: number[]): string[] {
  const cause = 'whose header does not line up with its columns, so its values have no names.';
  return pages.length > 0 ? [`has a table on ${namedPages(pages)} ${cause}`] : [];
}

class PassageWriter {
  readonly transcript = new Transcript();
  readonly tables = new TableWriter(this.transcript, (text) => this.vocabulary.unwrap(text));
  /** The terms and list items that the text is indented under, outermost first. */
  private open: { left: number; index?: number; listOwner?: number; listing?: boolean }[] = [];
  /** How much of a passage an earlier one took, to finish its sentence. */
  private readonly borrowed = new Map<Passage, number>();

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly headings: Map<PageLine, number>,
  ) {}

  write(passage: Passage, next?: Passage, continuation?: Passage): void {
    const { first, kind } = passage;
    const closed = this.open.find((outer) => outer.left > first.left - first.size / 2);
    if (closed) this.open.length = this.open.indexOf(closed);
    const owner = this.open.at(-1)?.index;
    const { page, left } = first;
    if (kind === 'table') {
      this.tables.write(passage, owner);
      return;
    }
    const text = this.vocabulary.unwrap(this.takeText(passage, continuation));
    this.tables.interrupt(passage, text);
    const marker = kind === 'prose' ? LIST_MARKER.exec(text)?.[0] : undefined;

    if (kind === 'heading') {
      this.open = [];
      this.transcript.heading(this.headings.get(first) ?? 0, text, null, page);
    } else if (marker) {
      const listOwner = closed?.listOwner ?? this.transcript.introducingBlock(owner);
      const number = /^\d/.test(marker) ? parseInt(marker, 10) : undefined;
      const item = { kind: 'list-item', owner: listOwner, page, number } as const;
      const index = this.transcript.add(text.slice(marker.length), item);
      this.open.push({ left, index, listOwner });
    } else if (CALLOUT_LABEL.test(text)) return;
    else if (looksLikeName(text) && passage.lines.length === 1 && indents(passage, next)) {
      this.open.push({ left, index: this.transcript.add(text, { kind: 'term', owner, page }) });
    } else if (kind === 'code') {
      const introduction = this.transcript.introducingBlock(owner);
      this.transcript.add(codeOf(passage), { kind, owner: introduction, page });
    } else {
      const prose = this.open.at(-1)?.listing ? 'list-item' : 'paragraph';
      const index = this.transcript.add(text, { kind: prose, owner, page });
      // Browsers draw bullets as shapes, which leaves only the indent to tell a list by.
      if (/[:：]$/.test(text) && indents(passage, next))
        this.open.push({ left, index, listing: true });
    }
  }

  /** A sentence that runs over a page or column break stays whole, on the page where it starts. */
  private takeText(passage: Passage, next?: Passage): string {
    const text = wrappedText(passage).slice(this.borrowed.get(passage));
    if (!text || !next || this.borrowed.has(next)) return text;
    const rest = /^[^]*?(?:[.!?](?=\s|$)|[。！？]|$)/.exec(wrappedText(next))?.[0] ?? '';
    this.borrowed.set(next, rest.length);
    return `${text}\n${rest}`;
  }
}

function wrappedText({ lines }: Passage): string {
  return lines.map((line) => line.text).join('\n');
}

function indents({ first }: Passage, next?: Passage): boolean {
  if (first.standsAlone || next?.kind !== 'prose' || LIST_MARKER.test(next.first.text))
    return false;
  const indent = (next.first.left - first.left) / first.size;
  return indent > 0.8 && indent < 6;
}

function codeOf({ first, lines }: Passage): string {
  const indented = lines.map(({ left, size, text }) => {
    const indent = Math.round((left - first.left) / (CHARACTER_WIDTH * size));
    return ' '.repeat(Math.min(80, Math.max(0, indent))) + text;
  });
  return indented.join('\n');
}
