import { Logger } from '@nestjs/common';
import { DenseSettings } from './dense.settings.js';
import { VectorCache } from './vector-cache.js';

const segmentOf = (chunks) => ({ documents: [], chunkIds: new Array(chunks) });
const newCache = () => new VectorCache(undefined, new DenseSettings());

let warnings;
beforeEach(() => {
  warnings = [];
  Logger.overrideLogger({ warn: (message) => warnings.push(message) });
});

it('has no room for more segments than it can keep at once, however small they are', () => {
  const parts = (length) => Array.from({ length }, () => ({ segment: segmentOf(1) }));
  expect(newCache().hasRoomFor(parts(2048), [384, 768])).toBe(true);
  expect(newCache().hasRoomFor(parts(2049), [384, 768])).toBe(false);
  expect(warnings).toEqual([expect.stringContaining('too many scopes and segments')]);
});

it('gives no entry when memory is refused, says so once, and still gives others', () => {
  const cache = newCache();
  const beyondWebAssembly = segmentOf(300_000);
  expect(cache.entryFor(beyondWebAssembly, 'space', 16_000)).toBeUndefined();
  expect(cache.entryFor(beyondWebAssembly, 'space', 16_000)).toBeUndefined();
  expect(cache.entryFor(segmentOf(3), 'space', 16_000).vectors.dimensions).toBe(16_000);
  expect(warnings).toEqual([expect.stringContaining('no memory for vectors')]);
});
