import { firstEndingAfter } from '../../../common/binary-search.js';
import type { Markup, ParsedDocument, Span } from '../document-model.js';
import { renderedBlock } from '../rendering.js';
import { Anchors } from '../anchors.js';
import { checkBox } from '../icons.js';
import { includeWarnings } from '../include-warnings.js';
import { Outline } from '../outline.js';
import { matchesIn, mergedMarkup } from '../spans.js';
import { addSourceTable } from '../tables/source-table.js';
import { preprocess, type Preprocessed, VERBATIM } from './asciidoc-preprocessor.js';
import { asciidocRows } from './asciidoc-table.js';
import { after, codeOfLines, type Line, skipWhile, spanOfLines } from './lines.js';
import { inlineSyntax, patternMarkup } from './pattern-markup.js';

const INLINE = inlineSyntax(
  /`\+([^`]{1,300})\+`|``([^`]{1,300})``|`([^`]{1,300})`/,
  /(?<=[\p{L}\d)])\^(?<raised>[^\s^]{1,30})\^(?!\d)/u,
  /(?<=[\p{L}\d)])~(?<lowered>[\p{L}\d]{1,10})~/u,
  /\[\.?line-through\](?:##[^]{1,2000}?##|#[^#]{1,2000}#|\*[^*]{1,2000}\*|_[^_]{1,2000}_)/,
  /\*\*([^*]{1,300})\*\*|(?<![\w*])\*([^*\s][^*]{0,300})(?<!\s)\*(?!\w)/,
  /(?<!\w)_([^_\s][^_]{0,300})(?<!\s)_(?!\w)|\+\+([^+\s]{1,300})\+\+/,
  /\bimage:[^\s[]{1,300}\[[^\]]{0,300}\]|\[\[[\w:.-]{1,100}\]\]/,
  /\b(?:https?|link|xref|mailto|kbd|btn|pass|stem|asciimath|latexmath):[^\s[]{0,300}\[([^\]]{1,300})\]/,
  /\{[\w-]{1,100}\}[^\s[]{0,300}\[(\p{L}[^\]]{1,300})\]/u,
  /<<[^,<>]{1,100}, ?([^<>]{1,300})>>|<<([^<>\s]{1,100})>>/,
  / \+(?=\n)/,
  // A footnote keeps its brackets, and reads as an aside.
  /footnote:[\w-]{0,40}(?=\[)/,
);
const HEADING = /^(={1,6}|#{1,6}) +(?=\S)/;
const UNDERLINES = '=-~^';
const ITEM = /^(\*{1,5}|-|\.{1,5}|\d{1,3}\.|<\d+>)\s+/;
const TERM = /^(\S.{0,200}?)(:{2,4}|;;)(?:\s+|$)/;
const TASK = /^\[[ x*]\](?= )/g;
const INCLUDE = /^include::([^\s[]+)\[/;
const TABLE = /^\|={3,}$/;
const ATTRIBUTES = /^\[.*\]$/;
/** Comments, settings, macros, and the fences of blocks whose content is ordinary text. */
const SKIPPED_LINE =
  /^(?:\/\/.*|:!?[\w-]+!?:(?: .*)?|\w+::\S*\[.*\]|={4,}|\*{4,}|_{4,}|--|'''|<<<)$/;
const PREFIX = /^(?:(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +|\.(?=[^\s.]))/;
const SHIFTED_CELLS_WARNING =
  'has a table whose cells do not fill its rows, so they were read with no header. Check its `cols`.';

export function readAsciidoc(text: string): ParsedDocument {
  return new AsciidocReader(text).read();
}

class AsciidocReader {
  private readonly outline = new Outline();
  private readonly anchors = new Anchors('_', 2);
  private readonly source: Preprocessed;
  private readonly lines: Line[];
  private readonly warnings = new Set<string>();
  /** The attribute lines that stand before the block at hand. */
  private attributes = '';
  /** Lists nest by their kind of marker, not by indentation. */
  private lists: { marker: string; owner?: number; item?: number }[] = [];
  /** Whether the next block belongs to the last item, as after a `+` line or a bare term. */
  private attached = false;

  constructor(private readonly text: string) {
    this.source = preprocess(text, (value) => {
      const span = { start: 0, end: value.length };
      return renderedBlock(value, { ...span, markup: patternMarkup(value, span, INLINE) });
    });
    this.lines = this.source.lines;
  }

  read(): ParsedDocument {
    let index = 0;
    for (let line = this.lines[0]; line; line = this.lines[index]) {
      if (line.content === '+') this.attached = true;
      else if (ATTRIBUTES.test(line.content)) this.attributes += line.content;
      else if (line.content && (VERBATIM.test(line.content) || !SKIPPED_LINE.test(line.content))) {
        index = this.block(line, index) - 1;
        this.attributes = '';
      }
      index++;
    }
    const included = this.lines.flatMap(({ content }) => INCLUDE.exec(content)?.[1] ?? []);
    const warnings = [...this.warnings, ...includeWarnings(new Set(included))];
    return { ...this.outline.finish(this.text), warnings };
  }

  /** Returns the index of the line after the block. */
  private block(line: Line, at: number): number {
    const { lines, attached } = this;
    this.attached = false;
    const [marks] = HEADING.exec(line.content) ?? [];
    if (marks) return this.heading(after(line, marks), marks.trim().length, at + 1);
    const underlined = underlineLevel(line, lines[at + 1]);
    if (underlined) return this.heading(line, underlined, at + 2);
    if (ITEM.test(line.content) || TERM.test(line.content)) return this.item(line, at);

    if (!attached) this.lists = [];
    const owner = this.lists.at(-1)?.item;
    if (VERBATIM.test(line.content) || TABLE.test(line.content)) {
      const fence = line.content.startsWith('`') ? '```' : line.content;
      const end = skipWhile(lines, at + 1, ({ content }) => content !== fence);
      if (TABLE.test(fence)) this.table(lines.slice(at + 1, end), owner);
      else if (/^[-.`]/.test(fence)) this.code(lines.slice(at + 1, end), owner);
      return end + 1;
    }
    const end = this.endOfText(at, attached);
    if ((line.indent > 0 && !attached) || this.attributes.includes('[source')) {
      this.code(lines.slice(at, end), owner);
    } else {
      const first = after(line, PREFIX.exec(line.content)?.[0] ?? '');
      const span = spanOfLines([first, ...lines.slice(at + 1, end)]);
      this.outline.add({ ...this.inline(span), kind: 'paragraph', owner });
    }
    return end;
  }

  private heading(line: Line, level: number, end: number): number {
    this.lists = [];
    const block = this.inline(line);
    const title = renderedBlock(this.text, block);
    const anchor =
      this.statedAnchor(line) ?? (level > 1 ? this.anchors.unique(slugOf(title)) : null);
    this.outline.heading(level, title, anchor, block);
    return end;
  }

  private item(line: Line, at: number): number {
    const bullet = ITEM.exec(line.content);
    const [opening = '', name = '', colons] = bullet ?? TERM.exec(line.content) ?? [];
    const marker = colons ?? name.replace(/\d+/, '1');
    const depth = this.lists.findIndex((open) => open.marker === marker);
    const outer = this.lists.at(-1)?.item;
    const owner = depth < 0 ? this.outline.introducingBlock(outer) : this.lists[depth]?.owner;
    if (depth >= 0) this.lists.length = depth;

    const end = this.endOfText(at, true);
    const body = this.inline(spanOfLines([after(line, opening), ...this.lines.slice(at + 1, end)]));
    if (bullet) {
      const box = matchesIn(this.text, body, TASK).map(({ start, end, match }) => ({
        start,
        end,
        shown: checkBox(match[0] !== '[ ]'),
      }));
      const markup = mergedMarkup(box, body.markup);
      const item = this.outline.add({ ...body, markup, kind: 'list-item', owner });
      this.lists.push({ marker, owner, item });
      return end;
    }
    const term = this.inline({ start: line.start, end: line.start + name.trimEnd().length });
    const anchor = this.statedAnchor(line);
    const item = this.outline.add({
      ...term,
      kind: 'term',
      owner: this.lists.at(-1)?.item,
      anchor,
    });
    this.attached = this.outline.add({ ...body, kind: 'paragraph', owner: item }) === undefined;
    this.lists.push({ marker, item });
    return end;
  }

  private code(lines: Line[], within?: number): void {
    const owner = this.outline.introducingBlock(within);
    const code = codeOfLines(lines);
    const substitutes = /\bsubs=[^\]]*(?:attributes|normal)/.test(this.attributes);
    const values = substitutes ? this.source.attributes.markupIn(this.source.syntax, code) : [];
    const markup = this.withHidden(code, mergedMarkup(code.markup, values));
    this.outline.add({ ...code, markup, kind: 'code', owner });
  }

  private table(lines: Line[], within?: number): void {
    const markupOf = (cell: Span) => this.inline(cell).markup;
    const { rows, isWhole } = asciidocRows(this.source.syntax, lines, this.attributes, markupOf);
    if (!isWhole) this.warnings.add(SHIFTED_CELLS_WARNING);
    addSourceTable(this.outline, this.text, rows, this.outline.introducingBlock(within));
  }

  private endOfText(at: number, inList: boolean): number {
    const ends = [
      SKIPPED_LINE,
      VERBATIM,
      TABLE,
      ATTRIBUTES,
      /^\+?$/,
      ...(inList ? [ITEM, TERM] : []),
    ];
    if (/^\.[^\s.]/.test(this.lines[at]?.content ?? '')) return at + 1;
    return skipWhile(this.lines, at + 1, ({ content }) => !ends.some((end) => end.test(content)));
  }

  private statedAnchor(line: Line): string | undefined {
    return /\[[[#]([\p{L}_][\p{L}\w:-]*)/u.exec(this.attributes + line.content)?.[1];
  }

  private inline({ start, end }: Span) {
    const { syntax, attributes } = this.source;
    const span = { start, end };
    const markup = mergedMarkup(
      patternMarkup(syntax, span, INLINE),
      attributes.markupIn(syntax, span),
    );
    return { start, end, markup: this.withHidden(span, markup) };
  }

  /** A condition may leave out lines in the middle of a block. */
  private withHidden({ start, end }: Span, markup: Markup[]): Markup[] {
    const { hidden } = this.source;
    const inside = hidden.slice(firstEndingAfter(hidden, start), firstEndingAfter(hidden, end));
    return mergedMarkup(
      inside.filter((mark) => mark.start >= start),
      markup,
    );
  }
}

/** The older style of heading, over a rule of its own length. */
function underlineLevel({ content }: Line, rule: Line | undefined): number {
  if (!rule || !/^[\p{L}\d]/u.test(content) || content.endsWith(':')) return 0;
  const mark = rule.content.charAt(0);
  const fits = rule.content.length > 2 && Math.abs(rule.content.length - content.length) <= 1;
  return fits && rule.content === mark.repeat(rule.content.length)
    ? UNDERLINES.indexOf(mark) + 1
    : 0;
}

/** The id that Asciidoctor gives a section by default. */
function slugOf(title: string): string {
  const words = title.toLowerCase().replace(/[^\p{L}\p{N}_ .-]/gu, '');
  return `_${words}`.replace(/[ ._-]+/g, '_').replace(/_$/, '');
}
