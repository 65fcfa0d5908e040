import type { Block, ParsedDocument } from '../document-model.js';
import { UNREAD_PICTURE } from '../icons.js';
import type { WrittenRow } from './table-model.js';

/**
 * Blanks pictures that carry no value: a logo in the corner, or all of them in a table with no
 * text.
 */
export function withoutDecorativePictures<Row extends WrittenRow>(rows: Row[]): Row[] {
  const hasText = ({ cells }: Row) => cells.some(({ text }) => text && text !== UNREAD_PICTURE);
  const isGallery = !rows.some(hasText);
  return rows.map((row, index) => {
    if (index > 0 && !isGallery) return row;
    const cells = row.cells.map((cell, column) =>
      cell.text === UNREAD_PICTURE && (isGallery || column === 0) ? { ...cell, text: '' } : cell,
    );
    return { ...row, cells };
  });
}

export function withPictureWarning(document: ParsedDocument): ParsedDocument {
  const { text, blocks, warnings = [] } = document;
  const hasUnreadPicture = ({ cells, markup }: Block) =>
    cells?.some(({ start, end }) => text.slice(start, end) === UNREAD_PICTURE) === true ||
    markup?.some(({ shown }) => shown === UNREAD_PICTURE) === true;
  if (!blocks.some(hasUnreadPicture)) return document;
  const warning = `has table cells that hold only a picture or an icon, which are read as ${UNREAD_PICTURE}. Give each an alternative text.`;
  return { ...document, warnings: [...warnings, warning] };
}
