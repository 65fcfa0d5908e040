import type { Block, ParsedDocument, Section } from './document-model.js';
import { checkTextLength } from './unreadable-document.js';

export interface NewBlock extends Omit<Block, 'section'> {
  /** Set on the title of a tab or a fold, which owns its content even across a heading. */
  encloses?: boolean;
}

/** Every section under a heading repeats it, so a runaway heading is cut. */
const HEADING_LENGTH = 300;

/** Collects a document's blocks in reading order and files each under its headings. */
export class Outline {
  private readonly sections: Section[] = [{ headings: [], anchor: null }];
  private readonly blocks: Block[] = [];
  private readonly enclosing = new Set<number>();
  /**
   * The total length of the text that markup shows. It is limited, since substitutions can multiply
   * it.
   */
  private shownLength = 0;
  private path: { level: number; title: string }[] = [];

  heading(level: number, title: string, anchor: string | null, at: Omit<NewBlock, 'kind'>): void {
    if (!title) return;
    this.path = this.path.filter((outer) => outer.level < level);
    this.path.push({ level, title: title.slice(0, HEADING_LENGTH).toWellFormed() });
    this.sections.push({ headings: this.path.map((heading) => heading.title), anchor });
    const { start, end, page, markup } = at;
    this.add({ kind: 'heading', start, end, page, markup });
  }

  /**
   * Ends a section at a struck-out heading, so that the text after it is not filed under the
   * heading before.
   */
  endSection(level: number): void {
    if (!this.path.some((outer) => outer.level >= level)) return;
    this.path = this.path.filter((outer) => outer.level < level);
    this.sections.push({ headings: this.path.map((heading) => heading.title), anchor: null });
  }

  /** Returns the block's index, for others to name as their owner. Empty blocks are dropped. */
  add(added: NewBlock): number | undefined {
    const { kind, start, end, owner, anchor, page, markup, cells, encloses } = added;
    if (start >= end) return undefined;
    const block: Block = { kind, start, end, section: this.sections.length - 1 };
    const inReach = (at: number) =>
      this.blocks[at]?.section === block.section || this.enclosing.has(at);
    if (owner !== undefined && inReach(owner)) block.owner = owner;
    if (encloses) this.enclosing.add(this.blocks.length);
    if (anchor) block.anchor = anchor;
    if (page) block.page = page;
    if (markup?.length) block.markup = markup;
    for (const { shown } of markup ?? []) this.shownLength += shown.length;
    checkTextLength(this.shownLength);
    if (cells) block.cells = cells;
    if (added.number !== undefined) block.number = added.number;
    if (added.language) block.language = added.language;
    if (added.warning) block.warning = true;
    return this.blocks.push(block) - 1;
  }

  /**
   * The block that owns a list, table or code sample which starts now: the paragraph just before,
   * or else `within`.
   */
  introducingBlock(within?: number): number | undefined {
    const last = this.blocks.at(-1);
    return last?.kind === 'paragraph' && last.owner === within ? this.blocks.length - 1 : within;
  }

  finish(text: string, title?: string): ParsedDocument {
    const firstHeading = this.sections[1]?.headings[0] ?? null;
    const stated = title?.replaceAll('\0', '').trim().slice(0, HEADING_LENGTH).toWellFormed();
    const { sections, blocks } = this;
    return { text, title: stated?.length ? stated : firstHeading, sections, blocks };
  }
}
