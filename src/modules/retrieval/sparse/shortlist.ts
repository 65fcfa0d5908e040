import type { Segment, SegmentDocument } from './segment.js';

export interface Scored {
  segment: Segment;
  document: SegmentDocument;
  chunk: number;
  score: number;
  documentScore: number;
}

const DOCUMENT_SHARE = 0.25;

/** The best chunks seen so far, best first. */
export class Shortlist {
  readonly entries: Scored[] = [];
  /** A chunk that scores less than this cannot get in. */
  floor = Number.MIN_VALUE;

  constructor(private readonly limit: number) {}

  offer(scored: Scored): void {
    const { entries, limit } = this;
    let low = 0;
    for (let high = entries.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (byTotal(entries[middle] ?? scored, scored) < 0) low = middle + 1;
      else high = middle;
    }
    if (low === limit) return;
    entries.splice(low, 0, scored);
    if (entries.length > limit) entries.pop();
    if (entries.length === limit) this.floor = entries.at(-1)?.score ?? this.floor;
  }
}

/** Ties go by name and place, so that the order of indexing changes nothing. */
export function byTotal(one: Scored, other: Scored): number {
  return (
    totalOf(other) - totalOf(one) ||
    byText(one.document.scope, other.document.scope) ||
    byText(one.document.documentId, other.document.documentId) ||
    one.chunk - other.chunk
  );
}

function totalOf({ score, documentScore }: Scored): number {
  return score + DOCUMENT_SHARE * documentScore;
}

function byText(one: string, other: string): number {
  return one === other ? 0 : one < other ? -1 : 1;
}
