import { stripVTControlCharacters } from 'node:util';
import type { ParsedDocument, Span } from './document-model.js';
import { type NewBlock, Outline } from './outline.js';
import { checkTextLength } from './unreadable-document.js';

type Placement = Omit<NewBlock, 'start' | 'end' | 'markup' | 'cells'>;

const CELL_DIVIDER = ' | ';

/**
 * Builds the stored text and the outline of a format whose source is not plain text, one block at a
 * time.
 */
export class Transcript {
  private readonly outline = new Outline();
  private text = '';

  heading(level: number, title: string, anchor: string | null, page?: number): void {
    const clean = toStorableText(title);
    if (clean) this.outline.heading(level, clean, anchor, { ...this.append(clean), page });
  }

  endSection(level: number): void {
    this.outline.endSection(level);
  }

  add(content: string, placement: Placement): number | undefined {
    const clean = toStorableText(content);
    return clean ? this.outline.add({ ...placement, ...this.append(clean) }) : undefined;
  }

  /** Adds the cells of a header or a row, or the single text of a table's title or note. */
  row(contents: string[], placement: Placement): number | undefined {
    if (placement.kind === 'paragraph') return this.add(contents.join(' '), placement);
    let line = '';
    const cells = contents.map(toStorableText).map((content) => {
      if (line && content) line += CELL_DIVIDER;
      line += content;
      checkTextLength(line.length);
      return { start: line.length - content.length, end: line.length };
    });
    if (!line) return undefined;
    const span = this.append(line, placement.kind === 'table-row' ? '\n' : '\n\n');
    const placed = cells.map(({ start, end }) => ({
      start: span.start + start,
      end: span.start + end,
    }));
    return this.outline.add({ ...placement, ...span, cells: placed });
  }

  introducingBlock(within?: number): number | undefined {
    return this.outline.introducingBlock(within);
  }

  finish(title?: string): ParsedDocument {
    return this.outline.finish(this.text && `${this.text}\n`, title && toStorableText(title));
  }

  private append(content: string, gap = '\n\n'): Span {
    this.text += this.text ? gap + content : content;
    checkTextLength(this.text.length);
    return { start: this.text.length - content.length, end: this.text.length };
  }
}

/**
 * Removes colour codes, control characters, soft hyphens, zero-width spaces and lone surrogates.
 */
export function toStorableText(content: string): string {
  return stripVTControlCharacters(content)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\u00ad\u200b\ufeff]/gu, '')
    .toWellFormed()
    .normalize('NFC')
    .trim();
}
