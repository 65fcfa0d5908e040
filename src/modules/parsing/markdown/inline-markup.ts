import type { SyntaxNode } from '@lezer/common';
import { decodeHTMLStrict } from 'entities';
import type { Markup, Span } from '../document-model.js';
import { checkBox } from '../icons.js';
import { checkNesting } from '../unreadable-document.js';
import { drawnElementAt, imageText } from './drawn-markup.js';
import { inlineParser } from './markdown-syntax.js';
import { HIDDEN } from './outside-code.js';
import { scriptAt } from './superscripts.js';

/** Other names in angle brackets are placeholders, such as `<hostname>`, and stay visible. */
const SPACING_TAG = /^<\/?(?:br|p|div|li|[uod]l|d[dt]|t[rdh]|table|pre|summary|details)[\s/>]/i;
const INVISIBLE_TAG =
  /^<\/?(?:a|abbr|b|big|button|cite|code|del|em|font|i|img|ins|kbd|mark|samp|small|span|strike|strong|su[bp]|tt|u|var|wbr)[\s/>]/i;
const COMPONENT_TAG = /^<\/?[A-Z]/;
const SYNTAX = new Set([
  'EmphasisMark',
  'CodeMark',
  'QuoteMark',
  'Comment',
  'TemplateTag',
  'Hidden',
  'Strikethrough',
]);

export interface MarkdownSource {
  text: string;
  /** What is parsed: the text at the same offsets, with what is not Markdown masked. */
  syntax: string;
  mdx: boolean;
  /** The lower-case labels of the document's link definitions, with their brackets. */
  linkLabels: Set<string>;
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The same as `inlineMarkup`, for a span that the parser did not take for inline text. */
export function markupIn(source: MarkdownSource, { start, end }: Span): Markup[] {
  const { topNode } = inlineParser.parse(source.syntax.slice(start, end));
  return childrenOf(topNode).flatMap((node) => inlineMarkup(source, node, start));
}

/** What a reader does not see as written inside a node, in source order. */
export function inlineMarkup(source: MarkdownSource, parent: SyntaxNode, offset = 0): Markup[] {
  const markup: Markup[] = [];
  function show(from: number, to: number, shown = ''): void {
    const start = offset + from;
    if (start >= (markup.at(-1)?.end ?? 0)) markup.push({ start, end: offset + to, shown });
  }
  const textOf = (from: number, to: number) => source.text.slice(offset + from, offset + to);

  function visit(node: SyntaxNode, depth: number): void {
    checkNesting(depth);
    const { name, from, to } = node;
    if (SYNTAX.has(name)) show(from, to);
    else if (name === 'TaskMarker') show(from, to, checkBox(textOf(from, to) !== '[ ]'));
    else if (name === 'Image')
      show(from, to, imageText(source.text, { start: offset + from, end: offset + to }));
    else if (name === 'Escape') show(from, from + 1);
    else if (name === 'HardBreak') show(from, to, '\n');
    else if (name === 'Entity') show(from, to, decodeHTMLStrict(textOf(from, to)));
    else if (name === 'Autolink') show(from, to, textOf(from + 1, to - 1));
    else if (name === 'HTMLTag') visitTag(node);
    else if (name === 'Link') visitLink(node, depth);
    else for (const child of childrenOf(node)) visit(child, depth + 1);
  }

  function visitTag({ from, to }: SyntaxNode): void {
    const tag = textOf(from, to);
    const rest = { start: offset + from, end: offset + parent.to };
    const whole = (/^<su[bp]/i.test(tag) ? scriptAt : drawnElementAt)(source.text, rest);
    if (whole) show(from, whole.end - offset, whole.shown);
    else if (SPACING_TAG.test(tag)) show(from, to, ' ');
    else if (/^<\/?s[\s>]/i.test(tag)) {
      // With nothing struck out beside it, it is a placeholder.
      const inner = source.syntax[offset + (tag[1] === '/' ? from - 1 : to)];
      if (inner === HIDDEN) show(from, to);
    } else if (INVISIBLE_TAG.test(tag) || (source.mdx && COMPONENT_TAG.test(tag))) show(from, to);
  }

  function visitLink(link: SyntaxNode, depth: number): void {
    const [, close, target] = link.getChildren('LinkMark');
    const label = link.getChild('LinkLabel') ?? link;
    const name = textOf(label.from, label.to) === '[]' ? textOf(link.from, label.from) : undefined;
    const defined = source.linkLabels.has((name ?? textOf(label.from, label.to)).toLowerCase());
    if (defined && textOf(link.from, link.from + 2) === '[^') {
      // A footnote's mark, or with its colon the start of the note itself.
      const opensNote = /^\n?$/.test(textOf(link.from - 1, link.from));
      show(link.from, link.to + Number(opensNote && textOf(link.to, link.to + 1) === ':'));
      return;
    }
    // The parser takes any brackets for a link, but `items[0]` is text.
    const linked = close !== undefined && (target !== undefined || defined);
    if (linked) show(link.from, link.from + 1);
    for (const child of childrenOf(link)) {
      if (!linked || child.to <= close.from) visit(child, depth + 1);
    }
    if (linked) show(close.from, link.to);
  }

  for (const child of childrenOf(parent)) visit(child, 0);
  return markup;
}
