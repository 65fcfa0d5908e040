import type { Span } from '../document-model.js';
import { renderedBlock } from '../rendering.js';
import { isDescriptiveTitle } from '../fold-titles.js';
import type { Outline } from '../outline.js';
import { matchesIn, trimmed } from '../spans.js';
import { containerMark } from './container-marks.js';
import { markupIn, type MarkdownSource } from './inline-markup.js';

/** Containers that nest deeper than this are assumed to have been left unclosed. */
const MAX_DEPTH = 32;
const CLOSING_TAG = /<\/(?:details|[A-Z][\w-]*) *>(?!`)/g;

/** Tracks the open tabs, folds and boxes. The title of each becomes the term of its content. */
export class Containers {
  private readonly open: { name: string; term?: number }[] = [];

  constructor(
    private readonly source: MarkdownSource,
    private readonly outline: Outline,
  ) {}

  /** The innermost of the open titles and the block `within`. */
  owner(within?: number): number | undefined {
    const term = this.open.findLast((container) => container.term !== undefined)?.term;
    return term !== undefined && term > (within ?? -1) ? term : within;
  }

  /** Runs `read`, and then closes any container that it opened, as the end of a list item does. */
  inside(read: () => void): void {
    const depth = this.open.length;
    read();
    this.open.splice(depth);
  }

  /** Whether a tag opens a container with a title, or closes one. */
  changeAt({ start, end }: Span): boolean {
    const mark = containerMark(this.source.text.slice(start, end), start);
    return mark?.closes ? this.open.some(({ name }) => name === mark.name) : !!mark?.title;
  }

  /** Reads a tag or the line of a directive. */
  mark({ start, end }: Span, within?: number): void {
    const mark = containerMark(this.source.text.slice(start, end), start);
    if (!mark) return;
    if (mark.closes) {
      const index = this.open.findLastIndex(({ name }) => name === mark.name);
      if (index >= 0) this.open.splice(index);
    } else {
      if (this.open.length === MAX_DEPTH) this.open.shift();
      this.open.push({ name: mark.name, term: mark.title && this.term(mark.title, within) });
    }
  }

  /** Closes the containers whose end tags are inside a paragraph. */
  closeIn(paragraph: Span): void {
    if (this.open.length === 0) return;
    for (const tag of matchesIn(this.source.syntax, paragraph, CLOSING_TAG)) this.mark(tag);
  }

  /** Gives the innermost container the title that stands inside it. */
  summary(title: Span, within?: number): void {
    const term = this.term(title, within);
    const container = this.open.at(-1);
    if (container) container.term ??= term;
  }

  term(title: Span, within?: number): number | undefined {
    const { text, syntax } = this.source;
    const span = trimmed(text, title);
    // An attribute is blank in the text that is parsed.
    const isBlank = !syntax.slice(span.start, span.end).trim();
    const markup = markupIn(isBlank ? { ...this.source, syntax: text } : this.source, span);
    if (!isDescriptiveTitle(renderedBlock(text, { ...span, markup }))) return undefined;
    const owner = this.owner(within);
    return this.outline.add({ ...span, markup, kind: 'term', owner, encloses: true });
  }
}
