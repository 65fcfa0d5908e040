import { move, transferableSymbol, valueSymbol } from 'piscina';
import type { StoredDocument } from '../../corpus/index.js';
import { buildSegment } from '../sparse/build-segment.js';
import { arraysOf } from '../sparse/segment.js';

export default function buildAndMove(documents: StoredDocument[]) {
  const segment = buildSegment(documents);
  const buffers = arraysOf(segment).map(({ buffer }) => buffer);
  return move({ [transferableSymbol]: buffers, [valueSymbol]: segment });
}
