import type { Segment } from './segment.js';
import type { SearchTerm } from './sparse-index.js';

/** A half-open range of a segment's postings. */
export interface Postings {
  first: number;
  end: number;
}

/** A term of a question, as one segment holds it. */
export interface PostedTerm {
  weight: number;
  /** Without those that the segment lacks. */
  forms: (Postings & { strength: number })[];
}

const TERMS_PER_BUCKET = 4;

/** Term ids are hashes, so equal stretches of their range hold about as many each. */
export function bucketsOf(vocabulary: Int32Array): Int32Array {
  const count = 1 + Math.floor(vocabulary.length / TERMS_PER_BUCKET);
  const buckets = new Int32Array(count + 1);
  let bucket = 0;
  vocabulary.forEach((id, at) => {
    while (bucket <= bucketOf(id, count)) buckets[bucket++] = at;
  });
  return buckets.fill(vocabulary.length, bucket);
}

export function postingsOf({ vocabulary, buckets, offsets }: Segment, id: number): Postings | null {
  const bucket = bucketOf(id, buckets.length - 1);
  const end = buckets[bucket + 1] ?? 0;
  const at = firstFrom(vocabulary, id, buckets[bucket] ?? 0, end);
  if (at === end || vocabulary[at] !== id) return null;
  return { first: offsets[at] ?? 0, end: offsets[at + 1] ?? 0 };
}

/** Leaves out the terms that the segment holds in no form. */
export function postedIn(segment: Segment, terms: SearchTerm[]): PostedTerm[] {
  const posted: PostedTerm[] = [];
  for (const term of terms) {
    const forms: PostedTerm['forms'] = [];
    for (const { id, strength } of term.forms) {
      const postings = postingsOf(segment, id);
      if (postings) forms.push({ first: postings.first, end: postings.end, strength });
    }
    if (forms.length > 0) posted.push({ weight: term.weight, forms });
  }
  return posted;
}

/** Where the first value of at least `least` is, in an ascending stretch of `values`. */
export function firstFrom(values: Int32Array, least: number, start: number, end: number): number {
  let low = start;
  // No branch depends on a value: the processor would guess half of them wrong.
  for (let left = end - start; left > 0; left >>= 1) {
    low += ((left + 1) >> 1) & -Number((values[low + (left >> 1)] ?? 0) < least);
  }
  return low;
}

function bucketOf(id: number, count: number): number {
  return Math.floor((id / 2 ** 32 + 0.5) * count);
}
