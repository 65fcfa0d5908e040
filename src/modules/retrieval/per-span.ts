import type { StoredDocument } from '../corpus/index.js';
import type { Place } from './places/place.js';

/** A reading takes a few kilobytes at most. */
const SPANS_REMEMBERED = 2000;

/**
 * Remembers what `read` makes of a span, since questions keep coming back to the same passages.
 * A reading leaves memory with its document, so none outlives an erasure. It must not be changed.
 */
export function perSpan<Reading>(read: (place: Place) => Reading): (place: Place) => Reading {
  let readings = new WeakMap<StoredDocument, Map<number, Reading>>();
  let count = 0;
  return (place) => {
    const { document, span } = place;
    const key = span.start + document.text.length * (span.end - span.start);
    const known = readings.get(document)?.get(key);
    if (known !== undefined) return known;
    if (++count > SPANS_REMEMBERED) [readings, count] = [new WeakMap(), 1];
    const reading = read(place);
    readings.set(
      document,
      (readings.get(document) ?? new Map<number, Reading>()).set(key, reading),
    );
    return reading;
  };
}
