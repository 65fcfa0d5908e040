import { endianness } from 'node:os';
import { deserialize, serialize } from 'node:v8';
import { PRODUCT_VERSION } from '../../../common/product.js';
import type { Segment } from '../sparse/segment.js';

/** Raise it whenever the same documents would give another segment. Its test says when. */
export const SEGMENT_VERSION = 2;

/** All that a segment's bytes depend on, besides its documents. Node brings the Unicode tables. */
export const SEGMENT_FORMAT = [
  SEGMENT_VERSION,
  PRODUCT_VERSION,
  `node-${parseInt(process.versions.node)}`,
  `unicode-${process.versions.unicode}`,
  endianness(),
].join(' ');

export function encodeSegment(segment: Segment): Buffer {
  return serialize(segment);
}

export function decodeSegment(content: Buffer): Segment {
  const fields = Object.entries(deserialize(content) as Segment);
  // Some arrays come as views, which would keep all of `content` in memory beside the others.
  const owned = (value: unknown) =>
    ArrayBuffer.isView(value) ? (value as Int32Array).slice() : value;
  return Object.fromEntries(
    fields.map(([name, value]) => [name, owned(value)]),
  ) as unknown as Segment;
}
