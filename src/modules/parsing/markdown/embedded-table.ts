import type { Span } from '../document-model.js';
import { iconsIn } from '../html/drawn-values.js';
import { parseHtml } from '../html/html-tree.js';
import { iconValue } from '../icons.js';
import { renderedBlock } from '../rendering.js';
import type { SourceCell, SourceRow } from '../tables/source-table.js';
import { spanCount } from '../tables/table-model.js';
import { imageOf } from './drawn-markup.js';
import { markupIn, type MarkdownSource } from './inline-markup.js';

/** An emoji's name, a component, or one of Hugo's shortcodes. */
const SHORTCODE =
  /^(?::([\w-]+):(?:\{[^{}]*\})?|<([A-Z]\w+) ?\/>|(?:\{\{[<%] ?icon|<Icon) (?:\w+=)?"([\w -]+)"[^<>{}]*(?:[>%]\}\}|\/>))$/;
const MAX_ICON_SOURCE_LENGTH = 4000;

export interface TaggedCell extends Span {
  /** The cell's opening tag. */
  tag: string;
}

/** A row of an HTML table inside Markdown. */
export function embeddedRow(source: MarkdownSource, row: Span, tagged: TaggedCell[]): SourceRow {
  const cells = tagged.map(({ start, end, tag }) => {
    const [colspan, rowspan] = [/colspan=\W*(\d+)/i, /rowspan=\W*(\d+)/i].map((attribute) =>
      spanCount(attribute.exec(tag)?.[1]),
    );
    const cell = { start, end, markup: markupIn(source, { start, end }), colspan, rowspan };
    return { ...withIcon(source, cell), isStrong: /^<th/i.test(tag) || undefined };
  });
  return { ...row, cells, isHeader: cells.length > 0 && cells.every((cell) => cell.isStrong) };
}

/** Gives a cell that holds only an icon the icon's value. */
export function withIcon({ text, syntax }: MarkdownSource, cell: SourceCell): SourceCell {
  const { start, end } = cell;
  if (!/[<!:{]/.test(text.charAt(start)) || end - start > MAX_ICON_SOURCE_LENGTH) return cell;
  const written = text.slice(start, end);
  const shortcode = SHORTCODE.exec(written)?.slice(1).find(Boolean);
  const image = renderedBlock(text, cell) ? undefined : imageOf(written);
  const icon = shortcode ? { names: [shortcode] } : image;
  const isTags = written.startsWith('<') && !syntax.slice(start, end).includes('\0');
  const shown = icon ? iconValue(icon) : isTags && iconsIn(parseHtml(written));
  return shown ? { ...cell, markup: [{ start, end, shown }] } : cell;
}
