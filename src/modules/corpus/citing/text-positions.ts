import { countLeading } from '../../../common/binary-search.js';

/** Converts UTF-16 indexes to code-point offsets and lines, in logarithmic time. */
export class TextPositions {
  private readonly lineEnds: Uint32Array;
  /** The index of each character that takes two UTF-16 units. */
  private readonly pairs: Uint32Array;

  constructor(text: string) {
    this.lineEnds = indexesOf(text, /\n/g);
    this.pairs = indexesOf(text, /[\uD800-\uDBFF][\uDC00-\uDFFF]/g);
  }

  offsetAt(index: number): number {
    return index - countLeading(this.pairs, (pair) => pair < index);
  }

  indexAt(offset: number): number {
    return offset + countLeading(this.pairs, (pair, before) => pair - before < offset);
  }

  /** The line of an index, counted from 1. */
  lineAt(index: number): number {
    return 1 + countLeading(this.lineEnds, (lineEnd) => lineEnd < index);
  }
}

function indexesOf(text: string, pattern: RegExp): Uint32Array {
  const indexes: number[] = [];
  for (const { index } of text.matchAll(pattern)) indexes.push(index);
  return Uint32Array.from(indexes);
}
