import type { Block, ParsedDocument, Span } from '../../corpus/index.js';

export interface BlockContext {
  /** What the block is about: its definition's term, with any aliases, or its row's first cell. */
  subject: Span | null;
  /** What it is read under: its table's header, or the line that introduces its list or code. */
  lead: Span | null;
}

const MAX_CONTEXT_LENGTH = 300;
const MAX_ALIASES = 4;
const MAX_DEPTH = 6;

export function contextOf({ blocks }: ParsedDocument, index: number): BlockContext {
  const context: BlockContext = { subject: null, lead: null };
  let at: number | undefined = index;
  for (let depth = 0; at !== undefined && depth < MAX_DEPTH; depth++) {
    const block: Block | undefined = blocks[at];
    if (!block) break;
    if (block.kind === 'term' && !context.subject) context.subject = head(withAliases(blocks, at));
    else if (block.kind === 'table-row') context.subject ??= head(block.cells?.[0] ?? block);
    else if (depth > 0) context.lead ??= block.kind === 'paragraph' ? tail(block) : head(block);
    at = block.owner;
  }
  return context;
}

/** Terms in a row, such as `-v` and `--verbose`, share one definition. */
function withAliases(blocks: Block[], index: number): Span {
  const isAlias = (at: number) =>
    Math.abs(at - index) <= MAX_ALIASES &&
    blocks[at]?.kind === 'term' &&
    blocks[at].owner === blocks[index]?.owner;
  let first = index;
  let last = index;
  while (isAlias(first - 1)) first--;
  while (isAlias(last + 1)) last++;
  return { start: blocks[first]?.start ?? 0, end: blocks[last]?.end ?? 0 };
}

function head({ start, end }: Span): Span {
  return { start, end: Math.min(end, start + MAX_CONTEXT_LENGTH) };
}

function tail({ start, end }: Span): Span {
  return { start: Math.max(start, end - MAX_CONTEXT_LENGTH), end };
}
