import type { Block } from '../../parsing/index.js';

/**
 * The block with all its fields, in one order. Parsed from JSON, blocks have many hidden classes in
 * V8, which slows every search through them and makes it compile their readers again and again.
 */
export function uniformBlock(block: Block): Block {
  return {
    kind: block.kind,
    start: block.start,
    end: block.end,
    section: block.section,
    owner: block.owner,
    anchor: block.anchor,
    page: block.page,
    markup: block.markup?.map(({ start, end, shown }) => ({ start, end, shown })),
    cells: block.cells?.map(({ start, end }) => ({ start, end })),
    number: block.number,
    language: block.language,
    warning: block.warning,
    ocr: block.ocr,
  } satisfies Record<keyof Block, unknown>;
}
