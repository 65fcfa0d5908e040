import type { ParsedDocument, Span } from '../document-model.js';
import { renderedBlock } from '../rendering.js';
import { UNREAD_PICTURE } from '../icons.js';
import { includeWarnings } from '../include-warnings.js';
import { Outline } from '../outline.js';
import { addSourceTable } from '../tables/source-table.js';
import { checkNesting } from '../unreadable-document.js';
import { SectionIds } from './docutils-ids.js';
import { GRID_BORDER } from './drawn-tables.js';
import { after, codeOfLines, isRule, type Line, linesOf, skipWhile, spanOfLines } from './lines.js';
import { inlineSyntax, patternMarkup } from './pattern-markup.js';
import { Substitutions } from './rst-substitutions.js';
import * as tables from './rst-tables.js';
import { sourceRows, type TextTable } from './text-table.js';

const INLINE = inlineSyntax(
  /``([^]{1,300}?)``(?!`)/,
  /(?:\\ )?:sup(?:erscript)?:`(?<raised>[^`]{1,300})`/,
  /(?:\\ )?:sub(?:script)?:`(?<lowered>[^`]{1,300})`/,
  /(?<![\w|])\|(?<name>[^|\s](?:[^|\n]{0,98}[^|\s])?)\|_{0,2}(?!\w)/,
  /:(?:del|strike|strikethrough):`[^`]{1,2000}`/,
  /(?::[\w:.-]{1,30}:)?`([^`<]{0,300}[^`<\s])\s+<[^`<>]{1,500}>`_{0,2}/,
  /(?::[\w:.-]{1,30}:)?`[~!]?([^`]{1,300})`_{0,2}/,
  /(?<![\w*])\*\*([^*\s][^*]{0,300})\*\*/,
  /(?<![\w*])\*([^*\s][^*]{0,300})(?<!\s)\*(?!\w)/,
  /\\([^\s])|\\ |^\\$/,
  /\s?\[(?:\d{1,3}|#[\w-]{0,40}|\*)\]_/,
  /(?<=\S:):$|\s::$/,
);
const ITEM = /^(?:[-*+•]|\(?(?:\d{1,3}|#)[.)])\s+/;
const FIELD = /^:([^:`]{1,80}):(?:\s+|$)/;
const DIRECTIVE = /^\.\. +([\w:-]{1,40}?) ?::(?:\s+|$)/;
const TARGET = /^\.\. +_`?([^`:]{1,200})`?:(?: +(\S)|$)/;
const FOOTNOTE = /^\.\. +\[[^\]]{1,40}\]\s*/;
const STATED_FACT = /^:(?:type|default):/;
const CODE_DIRECTIVE = /^(?:code|code-block|sourcecode|parsed-literal|doctest|testcode|math)$/;
const SILENT_DIRECTIVE =
  /^(?:toctree|contents|index|meta|raw|image|(?:literal)?include|highlight|(?:py:)?(?:current)?module|program|role|default-\w+|sectnum|tabularcolumns|rst-class|todo|auto\w+|\w+author)$/;
const PROSE_DIRECTIVE =
  /^(?:note|tip|hint|important|warning|caution|danger|attention|error|seealso)$/;
const WRAPPING_DIRECTIVE = /^(?:only|container|figure|glossary|table|hlist|tabs|tab-set|epigraph)$/;

export function readRst(text: string): ParsedDocument {
  const lines = linesOf(text);
  const reader = new RstReader(text, lines);
  reader.read(lines, 0);
  return { ...reader.outline.finish(text), warnings: includeWarnings(reader.included) };
}

class RstReader {
  readonly outline = new Outline();
  readonly included = new Set<string>();
  /** A heading's level is the order in which its style of rule first appears. */
  private readonly styles: string[] = [];
  private readonly substitutions: Substitutions;
  private readonly ids: SectionIds;

  constructor(
    private readonly text: string,
    lines: Line[],
  ) {
    this.ids = new SectionIds(text);
    this.substitutions = new Substitutions(lines, (span) => renderedBlock(text, this.inline(span)));
  }

  read(lines: Line[], depth: number, within?: number, opens?: 'list-item'): void {
    checkNesting(depth);
    let owner = within;
    let list: { owner?: number } | undefined;
    let index = 0;
    for (let line = lines[0]; line; line = lines[index]) {
      const marker = ITEM.exec(line.content)?.[0];
      if (!line.content) index++;
      else if (marker && !isRule(lines[index + 1])) {
        list ??= { owner: this.outline.introducingBlock(owner) };
        const end = endOfIndented(lines, index + 1, line);
        const item = [after(line, marker), ...lines.slice(index + 1, end)];
        this.read(item, depth + 1, list.owner, 'list-item');
        index = end;
      } else {
        list = undefined;
        const end = this.construct(lines, index, line, depth, owner);
        const kind = index === 0 && opens ? opens : 'paragraph';
        const paragraph = end ? { end } : this.paragraph(lines, index, line, kind, owner);
        if (kind === 'list-item' && 'block' in paragraph) owner = paragraph.block;
        index = paragraph.end;
      }
    }
  }

  /** Reads anything but a paragraph or a list, and returns the index of the line after it. */
  private construct(lines: Line[], at: number, line: Line, depth: number, owner?: number) {
    const [next, third] = [lines[at + 1], lines[at + 2]];
    if (isRule(line) && next?.content && isRule(third)) return this.heading(next, line, at + 3, 2);
    if (isRule(line) && line.content.length > 3) return at + 1;
    if (next && isRule(next) && next.indent === line.indent && next.content !== '::') {
      if (next.content !== '..') return this.heading(line, next, at + 2, 1);
    }
    if (GRID_BORDER.test(line.content)) {
      const end = skipWhile(lines, at, ({ content }) => /^[+|]/.test(content));
      this.table(tables.gridTable(this.text, lines.slice(at, end)), owner);
      return end;
    }
    if (tables.COLUMN_BORDER.test(line.content)) {
      const end = tables.columnTableEnd(lines, at);
      this.table(tables.columnTable(this.text, lines.slice(at, end), line), owner);
      return end;
    }
    const field = FIELD.exec(line.content);
    const explicit = /^\.\.(?: |$)/.test(line.content);
    const defined = next?.content && next.indent > line.indent && !line.content.endsWith('::');
    if (!explicit && !field && !defined) return undefined;
    const end = endOfIndented(lines, at + 1, line);
    const body = lines.slice(at + 1, end);
    const [, label, link] = TARGET.exec(line.content) ?? [];
    if (label) this.ids.target(label, !link && !body[0]?.content && opensSection(lines, end));
    else if (explicit) this.directive(line, body, depth + 1, owner);
    else if (!field) this.read(body, depth + 1, this.term(line, owner));
    else if (after(line, field[0]).content || body.some(({ content }) => content)) {
      const name = { start: line.start + 1, end: line.start + field[0].trimEnd().length - 1 };
      this.read(hanging(line, field[0], body), depth + 1, this.term(name, owner));
    }
    return end;
  }

  private paragraph(
    lines: Line[],
    at: number,
    first: Line,
    kind: 'paragraph' | 'list-item',
    owner?: number,
  ): { end: number; block?: number } {
    const end = skipWhile(lines, at + 1, (line) => !!line.content && line.indent === first.indent);
    const span = spanOfLines(lines.slice(at, end));
    const source = this.text.slice(span.start, span.end);
    if (source.startsWith('>>> ')) {
      this.code(lines.slice(at, end), owner);
      return { end };
    }
    const block = source === '::' ? owner : this.outline.add({ ...this.inline(span), kind, owner });
    if (!source.endsWith('::')) return { end, block };
    const codeEnd = endOfIndented(lines, end, first);
    this.code(lines.slice(end, codeEnd), kind === 'list-item' ? block : owner);
    return { end: codeEnd, block };
  }

  /** Comments, link targets and substitutions have no directive name, and are left out. */
  private directive(line: Line, body: Line[], depth: number, owner?: number): void {
    const footnote = FOOTNOTE.exec(line.content)?.[0];
    const [marker = footnote, name = 'note'] = DIRECTIVE.exec(line.content) ?? [];
    if (marker && name.endsWith('include')) this.included.add(after(line, marker).content);
    if (!marker || SILENT_DIRECTIVE.test(name)) return;
    const hasOptions = FIELD.test(body[0]?.content ?? '');
    const content = body.slice(hasOptions ? skipWhile(body, 0, (option) => !!option.content) : 0);
    if (PROSE_DIRECTIVE.test(name)) this.read(hanging(line, marker, body), depth, owner);
    else if (CODE_DIRECTIVE.test(name)) this.code(content, owner);
    else if (name === 'list-table') this.table(tables.listTable(this.text, body), owner);
    else if (name === 'csv-table') this.table(tables.csvTable(this.text, body, content), owner);
    else if (WRAPPING_DIRECTIVE.test(name)) this.read(content, depth, owner);
    else {
      // What is left describes its argument, as `option`, `function` and `confval` do.
      const term = this.term(after(line, marker), owner);
      const facts = hasOptions ? body.filter((option) => STATED_FACT.test(option.content)) : [];
      this.read([...facts, ...content], depth, term ?? owner);
    }
  }

  private heading(line: Line, rule: Line, end: number, rules: 1 | 2): number {
    const style = rule.content.slice(0, rules);
    if (!this.styles.includes(style)) this.styles.push(style);
    const block = this.inline(line);
    const title = renderedBlock(this.text, block);
    this.outline.heading(this.styles.indexOf(style), title, this.ids.next(title, line.end), block);
    return end;
  }

  private term(span: Span, owner?: number): number | undefined {
    return this.outline.add({ ...this.inline(span), kind: 'term', owner });
  }

  private code(lines: Line[], within?: number): void {
    const owner = this.outline.introducingBlock(within);
    this.outline.add({ ...codeOfLines(lines), kind: 'code', owner });
  }

  private table(table: TextTable, within?: number): void {
    const rows = sourceRows(this.text, table, (cell) => this.cellMarkup(cell));
    addSourceTable(this.outline, this.text, rows, this.outline.introducingBlock(within));
  }

  /** A substitution that shows no text stands for a picture. */
  private cellMarkup({ start, end }: Span) {
    const name = /^\|([^|]+)\|_*$/.exec(this.text.slice(start, end))?.[1];
    const isPicture = name !== undefined && this.substitutions.textOf(name) === '';
    return isPicture ? [{ start, end, shown: UNREAD_PICTURE }] : this.inline({ start, end }).markup;
  }

  private inline({ start, end }: Span) {
    const substitute = (name: string) => this.substitutions.textOf(name);
    return { start, end, markup: patternMarkup(this.text, { start, end }, INLINE, substitute) };
  }
}

function opensSection(lines: Line[], at: number): boolean {
  return isRule(lines[at]) || isRule(lines[at + 1]);
}

function endOfIndented(lines: Line[], from: number, under: Line): number {
  return skipWhile(lines, from, (line) => !line.content || line.indent > under.indent);
}

/** Text that starts after a marker, lined up with the indented lines that continue it. */
function hanging(line: Line, marker: string, body: Line[]): Line[] {
  const indent = body.find(({ content }) => content)?.indent ?? line.indent;
  return [{ ...after(line, marker), indent }, ...body];
}
