import type { SyntaxNode } from '@lezer/common';
import type { ParsedDocument, Span } from '../document-model.js';
import { renderedBlock } from '../rendering.js';
import { includeWarnings } from '../include-warnings.js';
import { CONTENTS_LABEL } from '../text-patterns.js';
import { Outline } from '../outline.js';
import { between, trimmed } from '../spans.js';
import { addSourceTable } from '../tables/source-table.js';
import { sourceRows } from '../text/text-table.js';
import { checkNesting } from '../unreadable-document.js';
import { admonitionTitle } from './container-marks.js';
import { Containers } from './containers.js';
import { readEmbeddedHtml } from './embedded-html.js';
import { withIcon } from './embedded-table.js';
import { readFrontMatter } from './front-matter.js';
import { type AnchorRule, HeadingAnchors } from './heading-anchors.js';
import { inlineMarkup, markupIn, type MarkdownSource } from './inline-markup.js';
import { parseMarkdown, syntaxOf } from './markdown-syntax.js';
import { pandocTables } from './pandoc-tables.js';
import { paragraphLines } from './paragraph-lines.js';
import { lastNodeOfHtml } from './split-html.js';

const LINK_DEFINITION = /^ {0,3}(\[[^\]\n]{1,200}\]):/gm;
/** Docusaurus and Mintlify read `.md` files as MDX too. */
const SIGN_OF_MDX = /^import [^\n'"]*['"]@(?:theme|site)\/|^[ \t]*<\/(?:Tabs|Accordion)>$/m;
const STRUCK = /~~|\0/;
const LINK_ITEM = /^\s*(?:[-*+]|\d+[.)])\s+\[.{1,300}\]\(([^()\s]*)\)\s*$/;
const INCLUDE =
  /^(?:--8<--|\{\*|<<<|\{(?:\{[<%]|%)-?\s*(?:readfile|include\w*))\s+(?:\w+=)?["']?([^\s"'{}]+)/;
const DEFINITION = /^: +/;

export function readMarkdown(
  text: string,
  options: { mdx: boolean; anchors?: AnchorRule },
): ParsedDocument {
  const mdx = options.mdx || SIGN_OF_MDX.test(text);
  const { end, title, ...labelled } = readFrontMatter(text);
  const labels = Array.from(text.matchAll(LINK_DEFINITION), ([, label = '']) => label);
  const linkLabels = new Set(labels.map((label) => label.toLowerCase()));
  const syntax = syntaxOf(text, end, mdx);
  // These two generators treat a capitalised tag as a component in any page.
  const hasComponents = mdx || ['docusaurus', 'vitepress'].includes(options.anchors?.slugs ?? '');
  const reader = new MarkdownReader(
    { text, syntax, mdx: hasComponents, linkLabels },
    new HeadingAnchors(text, options.anchors),
  );
  reader.readChildren(parseMarkdown(syntax, mdx).topNode, 0);
  const warnings = includeWarnings(reader.included);
  return { ...reader.outline.finish(text, title), ...labelled, warnings };
}

class MarkdownReader {
  readonly outline = new Outline();
  readonly included = new Set<string>();
  private readonly text: string;
  private readonly pandocTables: ReturnType<typeof pandocTables>;
  private readonly containers: Containers;
  private term: number | undefined;

  constructor(
    private readonly source: MarkdownSource,
    private readonly anchors: HeadingAnchors,
  ) {
    this.text = source.text;
    this.pandocTables = pandocTables(source.text);
    this.containers = new Containers(source, this.outline);
  }

  readChildren(parent: SyntaxNode, depth: number, within?: number): void {
    checkNesting(depth);
    let item = within;
    let opensItem = parent.name === 'ListItem';
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.name === 'ListMark') continue;
      const owner = this.containers.owner(item);
      if (node.name === 'ComponentTag' || node.name === 'Directive') {
        const target = INCLUDE.exec(this.sourceOf(node))?.[1];
        if (target) this.included.add(target);
        this.containers.mark(spanOf(node), owner);
        continue;
      }
      const last = this.pandocTable(node, owner) ?? this.html(node, item);
      if (last) node = last;
      else if (node.name === 'Paragraph' || node.name === 'Task') {
        const first = this.paragraph(node, opensItem ? 'list-item' : 'paragraph', owner);
        if (opensItem) item = first ?? item;
        this.containers.closeIn(spanOf(node));
      } else this.read(node, depth, owner);
      opensItem = false;
    }
  }

  private read(node: SyntaxNode, depth: number, owner?: number): void {
    const level = /Heading(\d)$/.exec(node.name)?.[1];
    if (level) this.heading(node, Number(level));
    switch (node.name) {
      case 'BulletList':
      case 'OrderedList':
        if (!this.isContents(node))
          this.readChildren(node, depth, this.outline.introducingBlock(owner));
        break;
      case 'ListItem':
      case 'Blockquote':
      case 'Admonition':
        this.containers.inside(() => this.readChildren(node, depth + 1, this.title(node, owner)));
        break;
      case 'FencedCode':
      case 'CodeBlock':
        this.code(node, this.outline.introducingBlock(owner));
        break;
      case 'Table':
        this.table(node, owner);
    }
  }

  /** Adds an admonition's title as a term, and returns the owner of the block's content. */
  private title(node: SyntaxNode, owner?: number): number | undefined {
    if (node.name !== 'Admonition') return owner;
    const title = admonitionTitle(/.*/.exec(this.sourceOf(node))?.[0] ?? '', node.from);
    return (title && this.containers.term(title, owner)) ?? owner;
  }

  /** Reads HTML that starts at `first`, if any does, and returns the last node that it has read. */
  private html(first: SyntaxNode, within?: number): SyntaxNode | undefined {
    if (first.name !== 'HTMLBlock' && first.name !== 'CommentBlock') return undefined;
    const last = lastNodeOfHtml(this.source.syntax, first);
    const span = { start: first.from, end: last.to };
    readEmbeddedHtml(this.source, span, this.outline, this.containers, within);
    return last;
  }

  private heading(node: SyntaxNode, level: number): void {
    const marks = node.getChildren('HeaderMark').map(spanOf);
    const span = between(this.text, spanOf(node), marks).find((part) => part.start < part.end);
    if (!span) return;
    const markup = inlineMarkup(this.source, node).filter(
      (mark) => span.start <= mark.start && mark.end <= span.end,
    );
    const block = { start: span.start, end: span.end, markup };
    const title = renderedBlock(this.text, block);
    if (CONTENTS_LABEL.test(title) && node.nextSibling && this.isContents(node.nextSibling)) return;
    if (!title && STRUCK.test(this.source.syntax.slice(span.start, span.end)))
      this.outline.endSection(level);
    const written = this.sourceOf(node);
    this.outline.heading(level, title, this.anchors.next(level, title, written), block);
  }

  /** Reads a paragraph, and returns the index of its first block. */
  private paragraph(node: SyntaxNode, kind: 'paragraph' | 'list-item', within?: number) {
    const written = this.sourceOf(node);
    if (this.isContentsLabel(node)) return undefined;
    const mark = DEFINITION.exec(written)?.[0] ?? '';
    const span = trimmed(this.text, { start: node.from + mark.length, end: node.to });
    const next = node.nextSibling;
    const isDefined = !mark && next?.name === 'Paragraph' && DEFINITION.test(this.sourceOf(next));
    let owner = mark ? this.term : within;
    let first: number | undefined;
    for (const line of paragraphLines(this.text, span, inlineMarkup(this.source, node))) {
      // Spreading `line` here would take a third of the time of a dense document.
      const { start, end, markup, anchor, role } = line;
      if (role === 'term' || (isDefined && first === undefined)) {
        const term = this.outline.add({ kind: 'term', start, end, markup, anchor, owner });
        first = owner = this.term = term;
      } else {
        const index = this.outline.add({ kind, start, end, markup, owner });
        first ??= index;
      }
    }
    return first;
  }

  private code(node: SyntaxNode, owner?: number): void {
    const lines = node.getChildren('CodeText').map(spanOf);
    const whole = { start: lines[0]?.start ?? 0, end: lines.at(-1)?.end ?? 0 };
    const span = trimmed(this.text, whole);
    const indents = lines
      .map((line, index) => ({ start: line.end, end: lines[index + 1]?.start ?? 0, shown: '' }))
      .filter(({ start, end }) => span.start <= start && start < end && end <= span.end);
    this.outline.add({ ...span, kind: 'code', owner, markup: indents });
  }

  private table(node: SyntaxNode, within?: number): void {
    const rows = [...node.getChildren('TableHeader'), ...node.getChildren('TableRow')];
    const written = rows.map((row, index) => {
      const span = trimmed(this.text, spanOf(row));
      const bars = row.getChildren('TableDelimiter').map(spanOf);
      const cells = between(this.text, span, bars);
      if (bars[0]?.start === span.start) cells.shift();
      if (bars.at(-1)?.end === span.end) cells.pop();
      const nodes = new Map(row.getChildren('TableCell').map((cell) => [cell.from, cell]));
      const marked = cells.map(({ start, end }) => {
        const cell = start < end ? nodes.get(start) : undefined;
        const markup = cell
          ? inlineMarkup(this.source, cell).filter((mark) => mark.end <= end)
          : [];
        return withIcon(this.source, { start, end, markup });
      });
      return { ...span, cells: marked, isHeader: index === 0 };
    });
    addSourceTable(this.outline, this.text, written, this.outline.introducingBlock(within));
  }

  /**
   * Reads a Pandoc table, which the parser has split into several nodes, and returns the last of
   * them.
   */
  private pandocTable(first: SyntaxNode, within?: number): SyntaxNode | undefined {
    const table = this.pandocTables.get(first.from);
    if (!table || first.name === 'CodeBlock' || first.name === 'Table') return undefined;
    let last = first;
    while (last.nextSibling && last.nextSibling.from < table.end) last = last.nextSibling;
    if (trimmed(this.text, spanOf(last)).end !== table.end) return undefined;
    const rows = sourceRows(this.text, table, (cell) => markupIn(this.source, cell));
    addSourceTable(this.outline, this.text, rows, this.outline.introducingBlock(within));
    return last;
  }

  /** A list of nothing but links, which either stay on the page or are titled as contents. */
  private isContents(list: SyntaxNode): boolean {
    if (!list.name.endsWith('List') || !/^\S+\s+\[/.test(this.sourceOf(list))) return false;
    const lines = this.sourceOf(list).split('\n');
    const targets = lines.filter((line) => line.trim()).map((line) => LINK_ITEM.exec(line)?.[1]);
    const titled = list.prevSibling !== null && this.namesContents(list.prevSibling);
    return targets.every((target) => target !== undefined && (titled || target.startsWith('#')));
  }

  private isContentsLabel(node: SyntaxNode): boolean {
    return (
      this.namesContents(node) && node.nextSibling !== null && this.isContents(node.nextSibling)
    );
  }

  private namesContents(node: SyntaxNode): boolean {
    if (node.to - node.from > 40) return false;
    return CONTENTS_LABEL.test(this.sourceOf(node).replace(/[*#_]/g, '').trim());
  }

  private sourceOf(node: SyntaxNode): string {
    return this.text.slice(node.from, node.to);
  }
}

function spanOf(node: SyntaxNode): Span {
  return { start: node.from, end: node.to };
}
