import { imageMeta } from 'image-meta';
import { PARSING_LIMITS } from '../limits.js';

/** PNG, JPEG, TIFF, WebP and BMP. */
const SIGNATURE = /^(?:\x89PNG\r\n.\n|\xff\xd8\xff|II\*\0|MM\0\*|RIFF.{4}WEBP|BM)/s;
/** In pixels. A picture that is any smaller holds no legible sentence. */
const SMALLEST = { long: 200, short: 16, area: 10_000 };
const TIFF_ENTRY_BYTES = 12;

export interface Size {
  width: number;
  height: number;
}

/** The size of each page of a picture, from its headers alone. Undefined if it is no picture. */
export function pageSizesOf(bytes: Uint8Array): Size[] | undefined {
  if (!SIGNATURE.test(Buffer.from(bytes.subarray(0, 12)).toString('latin1'))) return undefined;
  try {
    return isTiff(bytes) ? tiffPages(bytes) : [imageMeta(bytes)];
  } catch {
    return undefined;
  }
}

export function isTiff(bytes: Uint8Array): boolean {
  return bytes[0] === bytes[1];
}

export function isIcon({ width, height }: Size): boolean {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  return long < SMALLEST.long || short < SMALLEST.short || long * short < SMALLEST.area;
}

/**
 * Measures each page of a TIFF. The library reads only the first, so each page is made the first in
 * turn.
 */
function tiffPages(bytes: Uint8Array): Size[] {
  const copy = new Uint8Array(bytes);
  const [view, isLittleEndian] = [new DataView(copy.buffer), bytes[0] === 0x49];
  const sizes: Size[] = [];
  let page = view.getUint32(4, isLittleEndian);
  do {
    view.setUint32(4, page, isLittleEndian);
    sizes.push(imageMeta(copy));
    const entries = view.getUint16(page, isLittleEndian);
    page = view.getUint32(page + 2 + entries * TIFF_ENTRY_BYTES, isLittleEndian);
  } while (page !== 0 && sizes.length <= PARSING_LIMITS.ocrPages);
  return sizes;
}
