import type { SyntaxNode } from '@lezer/common';

const EDGE = /<(\/?)(?:table|summary)[\s>]/gi;
/** What can stand in a cell or a title. A table that holds more only lays out the page. */
const INLINE_BLOCK = /^(?:HTMLBlock|CommentBlock|Paragraph|BulletList|OrderedList)$/;
const CELL = /<t[dh][\s>]/gi;
const INDENTED_TAG = /^\s*<\/?t[rdha]/i;

/**
 * The node that ends an HTML table or summary. An empty line ends Markdown's HTML block, but not
 * the element.
 */
export function lastNodeOfHtml(syntax: string, first: SyntaxNode): SyntaxNode {
  for (let node: SyntaxNode | null = first; node; node = node.nextSibling) {
    const written = syntax.slice(node.from, node.to);
    const isIndentedRow = node.name === 'CodeBlock' && INDENTED_TAG.test(written);
    if (!INLINE_BLOCK.test(node.name) && !isIndentedRow) break;
    const edges = Array.from(written.matchAll(EDGE), ([, slash]) => (slash ? 'closes' : 'opens'));
    if (node === first) {
      if (edges.at(-1) !== 'opens') break;
    } else if (edges[0] === 'opens') break;
    else if (edges.at(-1) === 'closes') {
      // A table of one cell is a box around ordinary blocks.
      return syntax.slice(first.from, node.to).match(CELL)?.length === 1 ? first : node;
    }
  }
  return first;
}
