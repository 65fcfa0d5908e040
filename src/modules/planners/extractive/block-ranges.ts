// Ranges of neighbouring blocks that belong together. Blocks are identified by their index in the
// document.
import { rendered, type StoredDocument } from '../../corpus/index.js';

/** The indexes of the first and the last block, both included. */
export type BlockRange = [first: number, last: number];

export function textOf(document: StoredDocument, index: number): string {
  const block = document.blocks[index];
  return block ? rendered(document, block) : '';
}

export function inOneSection({ blocks }: StoredDocument, one: number, other: number): boolean {
  return blocks[one] !== undefined && blocks[one].section === blocks[other]?.section;
}

/** The last block of the sample, list, table or definition that `index` introduces, or itself. */
export function lastOwnedBy(document: StoredDocument, index: number): number {
  let last = index;
  while (
    inOneSection(document, index, last + 1) &&
    (document.blocks[last + 1]?.owner ?? -1) >= index
  )
    last++;
  return last;
}

/** The paragraph or item just before `index`, if it introduces that block. */
export function leadInOf({ blocks }: StoredDocument, index: number): number | undefined {
  const kind = blocks[index - 1]?.kind;
  const introduces = kind === 'paragraph' || kind === 'list-item';
  return introduces && blocks[index]?.owner === index - 1 ? index - 1 : undefined;
}

/** The whole list or table of an item or a row, with all that its items hold. */
export function siblingsOf(document: StoredDocument, index: number): BlockRange {
  const { blocks } = document;
  const { kind, owner } = blocks[index] ?? {};
  const isSibling = (at: number) =>
    inOneSection(document, index, at) && blocks[at]?.kind === kind && blocks[at]?.owner === owner;
  let first = index;
  for (let at = index - 1; isSibling(at) || (blocks[at]?.owner ?? -1) > (owner ?? -1); at--) {
    if (isSibling(at) && lastOwnedBy(document, at) === first - 1) first = at;
  }
  let last = lastOwnedBy(document, index);
  while (isSibling(last + 1)) last = lastOwnedBy(document, last + 1);
  return [first, last];
}
