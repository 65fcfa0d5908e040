const TABLE_TAG =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<script\b[^]*?(?:<\/script>|$)|<(\/?)(table|t(?:head|body|foot)|t[rdh])(?=[\s>])[^<>]*>/gi;
/** How deep in its table each part lies. */
const DEPTHS: Partial<Record<string, number>> = { table: 0, tr: 2, td: 3, th: 3 };

const depthOf = (name = 'table') => DEPTHS[name] ?? 1;

/**
 * Writes the end tags that HTML lets a table leave out. The parser supplies only some, and would put
 * a `tbody` inside the last header cell, or a cell inside the paragraph of the one before.
 */
export function withTableEndTags(html: string): string {
  const open: string[] = [];
  return html.replace(TABLE_TAG, (tag, slash?: string, written?: string) => {
    const name = written?.toLowerCase();
    if (!name || (open.length === 0 && name !== 'table')) return tag;
    const depth = depthOf(name);
    let ends = '';
    if (slash) {
      while (depthOf(open.at(-1)) > depth) open.pop();
      if (open.at(-1) === name) open.pop();
    } else {
      while (depth > 0 && depthOf(open.at(-1)) >= depth) ends += `</${open.pop() ?? ''}>`;
      if (!tag.endsWith('/>')) open.push(name);
    }
    return ends + tag;
  });
}
