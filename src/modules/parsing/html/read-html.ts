import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { findAll, findOne } from 'domutils';
import type { ParsedDocument } from '../document-model.js';
import { joinLines } from '../rendering.js';
import { isDescriptiveTitle } from '../fold-titles.js';
import { CALLOUT_LABEL, endsAtBreak, looksLikeName } from '../text-patterns.js';
import { addRows, layOutTable } from '../tables/lay-out-table.js';
import { Transcript } from '../transcript.js';
import { firstNumberOf, isWarningBox, languageOf } from './block-marks.js';
import { isStorageFormat, renderMacros } from './confluence.js';
import { isNoteList } from './footnotes.js';
import {
  childElements,
  codeOf,
  isBlock,
  isStruck,
  lineOf,
  parseHtml,
  scriptOf,
} from './html-tree.js';
import { withTableEndTags } from './implied-end-tags.js';
import { contentOf } from './page-content.js';
import { cellsOf, isLayout, writtenRows } from './table-grid.js';

const LONE_BOX = /^[☐☒]$/;

/** The enclosing list item or definition. The first text of an item owns the rest. */
interface ListContext {
  owner?: number;
  opens?: 'list-item' | 'term';
  /** The number of the item that is opening. */
  number?: number;
}

export function readHtml(html: string): ParsedDocument {
  const hasMacros = isStorageFormat(html);
  const page = parseHtml(withTableEndTags(html), { recognizeCDATA: hasMacros });
  const warnings = hasMacros ? renderMacros(page) : [];
  const titleElement = findOne((element) => element.name === 'title', page.children);
  const pageTitle = titleElement ? lineOf(titleElement) : '';
  const content = contentOf(page);
  const heading = findOne(isHeading, content.children);
  // DocBook gives a reference page's name the same rank as its sections.
  if (heading && lineOf(heading) === pageTitle) heading.name = 'h1';
  const reader = new HtmlReader();
  reader.readBlock(content.children, {});
  // The title element often adds the site's name, so a heading that agrees with it is better.
  const alone = findAll((element) => element.name === 'h1', content.children).length === 1;
  const headed =
    heading && ((heading.name === 'h1' && alone) || pageTitle.includes(lineOf(heading)));
  return { ...reader.transcript.finish(headed ? undefined : pageTitle), warnings };
}

class HtmlReader {
  readonly transcript = new Transcript();
  private run = '';
  /** The last id since any text: generators put a heading's id on a wrapper or an empty link. */
  private anchor: string | undefined;
  /** A warning's box has opened, and no text of it has been read yet. */
  private opensWarning = false;

  readBlock(nodes: AnyNode[], context: ListContext): void {
    for (const node of nodes) this.read(node, context);
    this.endRun(context);
  }

  private read(node: AnyNode, context: ListContext): void {
    if (isText(node)) this.run += node.data;
    if (!isTag(node)) return;
    if (isBlock(node)) this.endRun(context);
    this.anchor = idOf(node) ?? this.anchor;
    const isWarning = isBlock(node) && isWarningBox(node);
    this.opensWarning ||= isWarning;
    if (isHeading(node)) this.heading(node);
    else if (node.name === 'br') this.lineBreak(context);
    else if (node.name === 'pre') this.code(node, context);
    else if (node.name === 'ul' || node.name === 'ol') this.list(node, context);
    else if (node.name === 'dl') this.definitions(node, context);
    else if (node.name === 'table' && !isLayout(node)) this.table(node, context);
    else if (node.name === 'details') this.fold(node, context);
    else if (isBlock(node)) this.readBlock(node.children, context);
    else {
      const script = scriptOf(node);
      if (script) this.run += script;
      else for (const child of node.children) this.read(child, context);
    }
    if (isWarning) this.opensWarning = false;
  }

  private lineBreak(context: ListContext): void {
    this.run += '\n';
    if (endsAtBreak(this.run)) this.endRun(context);
  }

  private endRun(context: ListContext): void {
    const content = joinLines(this.run);
    this.run = '';
    if (!content || (LONE_BOX.test(content) && !context.opens) || CALLOUT_LABEL.test(content))
      return;
    const kind = context.opens ?? 'paragraph';
    const anchor = kind === 'term' ? this.anchor : undefined;
    const { owner, number } = context;
    const index = this.transcript.add(content, {
      kind,
      owner,
      anchor,
      number,
      warning: this.opensWarning,
    });
    if (context.opens)
      Object.assign(context, { owner: index, opens: undefined, number: undefined });
    this.opensWarning = false;
    this.anchor = undefined;
  }

  private heading(element: Element): void {
    const title = lineOf(element);
    // DocBook sets the label of a note as a heading, which would swallow the text after the note.
    const box = element.parent && isTag(element.parent) ? element.parent.attribs.class : undefined;
    const boxed = box?.split(' ').some((name) => name === 'admonition' || CALLOUT_LABEL.test(name));
    const level = Number(element.name[1]);
    if (!boxed && !title && findOne(isStruck, [element])) this.transcript.endSection(level);
    else if (!boxed) this.transcript.heading(level, title, this.anchorOf(element));
    else if (!CALLOUT_LABEL.test(title)) this.transcript.add(title, { kind: 'paragraph' });
    this.anchor = undefined;
  }

  /**
   * Reads a `details` element. Its summary becomes the term of its content, unless it is a heading.
   */
  private fold(details: Element, context: ListContext): void {
    const [summary] = childElements(details, /^summary$/);
    if (!summary || findOne(isHeading, summary.children)) {
      this.readBlock(details.children, context);
      return;
    }
    const title = lineOf(summary);
    const anchor = this.anchorOf(summary) ?? undefined;
    const term = { kind: 'term', owner: context.owner, anchor, encloses: true } as const;
    const owner = isDescriptiveTitle(title) ? this.transcript.add(title, term) : undefined;
    const content = details.children.filter((child) => child !== summary);
    this.readBlock(content, owner === undefined ? context : { owner });
  }

  private code(element: Element, context: ListContext): void {
    const owner = this.transcript.introducingBlock(context.owner);
    this.transcript.add(codeOf(element), { kind: 'code', owner, language: languageOf(element) });
    this.anchor = undefined;
  }

  private list(list: Element, context: ListContext): void {
    const owner = isNoteList(list) ? undefined : this.transcript.introducingBlock(context.owner);
    let number = firstNumberOf(list);
    for (const item of list.children) {
      const stated = isTag(item) && number !== undefined ? item.attribs.value : undefined;
      if (stated && /^\d{1,6}$/.test(stated)) number = Number(stated);
      this.readBlock([item], { owner, opens: 'list-item', number });
      if (number !== undefined && isTag(item)) number++;
    }
  }

  /** Terms in a row are synonyms that share one definition, so they become one block. */
  private definitions(list: Element, context: ListContext): void {
    const parts = list.children
      .filter(isTag)
      .flatMap((child) => (child.name === 'div' ? child.children.filter(isTag) : child));
    let terms: Element[] = [];
    let owner = context.owner;
    for (const [index, part] of parts.entries()) {
      if (part.name !== 'dt') this.readBlock([part], { owner });
      else terms.push(part);
      if (!terms[0] || parts[index + 1]?.name === 'dt') continue;
      const name = terms.map(lineOf).join(', ');
      const anchor = this.anchorOf(terms[0]) ?? undefined;
      owner = this.transcript.add(name, { kind: 'term', owner: context.owner, anchor });
      terms = [];
      this.anchor = undefined;
    }
  }

  private table(table: Element, context: ListContext): void {
    for (const caption of childElements(table, /^caption$/)) this.read(caption, context);
    const rows = layOutTable(writtenRows(table));
    addRows(
      rows,
      this.transcript.introducingBlock(context.owner),
      ({ texts, role, written }, row) => {
        if (role === 'header') return this.transcript.row(texts, row);
        this.anchor = undefined;
        const anchor = this.anchorOf(written.element) ?? undefined;
        if (role !== 'body' || texts.length > 1 || !isEntry(written.element))
          return this.transcript.row(texts, { ...row, anchor });
        this.read(written.element, { owner: row.owner, opens: 'term' });
        return undefined;
      },
    );
  }

  private anchorOf(element: Element): string | null {
    const inner = findOne((child) => idOf(child) !== undefined, element.children);
    return idOf(element) ?? (inner && idOf(inner)) ?? this.anchor ?? null;
  }
}

/** A one-cell row that holds a name and then paragraphs about it, as function references do. */
function isEntry(row: Element): boolean {
  const [name, description] = cellsOf(row).flatMap((cell) => childElements(cell, /^(?:p|div)$/));
  return name !== undefined && description !== undefined && looksLikeName(lineOf(name).slice(-20));
}

function isHeading({ name }: Element): boolean {
  return /^h[1-6]$/.test(name);
}

function idOf({ name, attribs }: Element): string | undefined {
  const id = attribs.id ?? (name === 'a' ? attribs.name : undefined);
  return id?.length ? id.toWellFormed() : undefined;
}
