// Reads a block's step number, code language and warning from its fields or, in a format that is
// stored as source, from the markup before it.
import type { ParsedDocument } from '../../corpus/index.js';

const LOOK_BACK = 200;
const ITEM_NUMBER = /(?:^|[\s>])(?:(\d{1,3})|#)[.)、][ \t]*$|^\.{1,5} +$/;
const LANGUAGE =
  /(?:```|~~~)[ \t]*\{?\.?([\w+#-]{1,24})[^\n]*\n[\s>]*$|(?:code-block|sourcecode|code):: *([\w+#-]{1,24})\s*(?::.*\s*)*$|\[source, *([\w+#-]{1,24})[^\n]*\n-{4,}\s*$/;
/** GitHub, Docusaurus, MkDocs, GitBook, MDX, Hugo, reStructuredText and AsciiDoc, in that order. */
const OPENS_WARNING =
  /(?:\[!|:{3,} *\{?|!!! +|hint style="|<|(?:type|color|title)="|\.\. |^\[?)(?:warning|caution|danger|important)\b[^\n]*[\s>=]*$/im;
const NAMES_WARNING =
  /^[\s>*_\p{So}\p{Mn}]*(?:\[!)?(?:(?:warning|caution|danger|important)(?:[*_:!\]]|\s+\*\*)|(?:警告|小心|注意|重要)[*_:：！])/iu;

/** Whether the block is an item of a numbered list. */
export function isStep(document: ParsedDocument, index: number): boolean {
  return writtenNumberOf(document, index) !== undefined;
}

/** A source may number every item 1, or leave the counting to its renderer. Then this is 1. */
export function writtenNumberOf(document: ParsedDocument, index: number): number | undefined {
  const block = document.blocks[index];
  if (block?.kind !== 'list-item') return undefined;
  const mark = ITEM_NUMBER.exec(before(document, index).split('\n').at(-1) ?? '');
  return block.number ?? (mark ? Number(mark[1] ?? 1) : undefined);
}

export function languageOf(document: ParsedDocument, index: number): string | undefined {
  const [, ...named] = LANGUAGE.exec(before(document, index)) ?? [];
  return document.blocks[index]?.language ?? named.find(Boolean);
}

/** Whether the block opens a warning, or another call-out that a reader must not miss. */
export function isWarning(document: ParsedDocument, index: number): boolean {
  const block = document.blocks[index];
  if (block?.kind !== 'paragraph' && block?.kind !== 'term') return false;
  return (
    block.warning ??
    (NAMES_WARNING.test(document.text.slice(block.start, block.start + 40)) ||
      OPENS_WARNING.test(before(document, index)))
  );
}

function before({ text, blocks }: ParsedDocument, index: number): string {
  const start = blocks[index]?.start ?? 0;
  return text.slice(Math.max(blocks[index - 1]?.end ?? 0, start - LOOK_BACK), start);
}
