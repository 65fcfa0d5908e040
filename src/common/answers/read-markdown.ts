import type { SyntaxNode } from '@lezer/common';
import { parser, Strikethrough, Table } from '@lezer/markdown';
import type { AnswerBlock, Inline } from './answer-blocks.js';

const gfm = parser.configure([Table, Strikethrough]);

const MARKER = /^\[(\d+|…)\]$|^\[\\\[(\d+|…)\\\]\]\(<(https?:\/\/[^\s<>\\]+)>\)$/i;
const LANGUAGE = /^[\w+#-]{0,24}$/;
const MARKS = new Set(['ListMark', 'QuoteMark', 'HeaderMark']);

class UnsupportedMarkdown extends Error {}

/**
 * Parses an answer's Markdown. Returns null if it holds anything that an answer never does, such as
 * HTML, an image or a link other than a citation.
 */
export function readMarkdown(markdown: string): AnswerBlock[] | null {
  try {
    return blocksIn(gfm.parse(markdown).topNode, markdown);
  } catch (error) {
    if (error instanceof UnsupportedMarkdown) return null;
    throw error;
  }
}

function blocksIn(parent: SyntaxNode, source: string): AnswerBlock[] {
  return childrenOf(parent)
    .filter(({ name }) => !MARKS.has(name))
    .map((node) => blockOf(node, source));
}

function blockOf(node: SyntaxNode, source: string): AnswerBlock {
  const textOf = (part: SyntaxNode | null) => (part ? source.slice(part.from, part.to) : '');
  switch (node.name) {
    case 'Paragraph':
      return { kind: 'paragraph', inlines: inlinesIn(node, source) };
    case 'ATXHeading4':
      return { kind: 'heading', inlines: inlinesIn(node, source) };
    case 'FencedCode': {
      const language = textOf(node.getChild('CodeInfo'));
      if (!LANGUAGE.test(language)) throw new UnsupportedMarkdown();
      return { kind: 'code', language, text: node.getChildren('CodeText').map(textOf).join('') };
    }
    case 'BulletList':
    case 'OrderedList':
      return {
        kind: 'list',
        start: node.name === 'OrderedList' ? parseInt(textOf(node), 10) : null,
        items: node.getChildren('ListItem').map((item) => blocksIn(item, source)),
      };
    case 'Table': {
      const [header = [], ...rows] = [
        ...node.getChildren('TableHeader'),
        ...node.getChildren('TableRow'),
      ].map((row) => cellsIn(row, source));
      return { kind: 'table', header, rows };
    }
    case 'Blockquote':
      return { kind: 'warning', blocks: blocksIn(node, source) };
    case 'HorizontalRule':
      return { kind: 'rule' };
    default:
      throw new UnsupportedMarkdown();
  }
}

/** An empty cell has no node, so cells are counted by their bars. */
function cellsIn(row: SyntaxNode, source: string): Inline[][] {
  if (row.firstChild?.name === 'TableCell' || row.lastChild?.name === 'TableCell')
    throw new UnsupportedMarkdown();
  return row
    .getChildren('TableDelimiter')
    .slice(0, -1)
    .map(({ nextSibling: cell }) => (cell?.name === 'TableCell' ? inlinesIn(cell, source) : []));
}

function inlinesIn(parent: SyntaxNode, source: string): Inline[] {
  const inlines: Inline[] = [];
  let text = '';
  let position = parent.from;
  for (const node of childrenOf(parent)) {
    text += source.slice(position, node.from);
    position = node.to;
    const raw = source.slice(node.from, node.to);
    if (node.name === 'Escape') text += raw.slice(1);
    else if (MARKS.has(node.name)) position++;
    else {
      if (text) inlines.push({ kind: 'text', text });
      text = '';
      inlines.push(inlineOf(node.name, raw));
    }
  }
  text += source.slice(position, parent.to);
  return text ? [...inlines, { kind: 'text', text }] : inlines;
}

function inlineOf(name: string, raw: string): Inline {
  if (name === 'InlineCode') return { kind: 'code', text: raw.replace(/^`+ ?| ?`+$/g, '') };
  const [, bare, linked, url = null] = (name === 'Link' ? MARKER.exec(raw) : null) ?? [];
  const label = bare ?? linked;
  if (!label) throw new UnsupportedMarkdown();
  return label === '…' ? { kind: 'cut', url } : { kind: 'source', number: Number(label), url };
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
