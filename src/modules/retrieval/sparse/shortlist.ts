import { documentOf, type Segment, type SegmentDocument } from './segment.js';

export interface Scored {
  segment: Segment;
  document: SegmentDocument;
  chunk: number;
  score: number;
  documentScore: number;
}

const DOCUMENT_SHARE = 0.25;

/** The best chunks of those that it is offered. */
export class Shortlist {
  /** A chunk that scores less than this cannot get in. */
  floor = Number.MIN_VALUE;
  /** The best scores so far, as a heap with the least on top. */
  private readonly scores: Float64Array;
  private readonly offers: Pick<Scored, 'segment' | 'chunk' | 'score'>[] = [];

  constructor(private readonly limit: number) {
    this.scores = new Float64Array(limit).fill(this.floor);
  }

  offer(segment: Segment, chunk: number, score: number): void {
    if (score < this.floor) return;
    const { scores, limit } = this;
    let at = 0;
    for (let child = 1; child < limit; child = 2 * at + 1) {
      if (child + 1 < limit && (scores[child + 1] ?? 0) < (scores[child] ?? 0)) child++;
      if ((scores[child] ?? 0) >= score) break;
      scores[at] = scores[child] ?? 0;
      at = child;
    }
    scores[at] = score;
    this.floor = scores[0] ?? 0;
    this.offers.push({ segment, chunk, score });
  }

  /** In no particular order. */
  finish(): Scored[] {
    const entries = this.offers
      .filter(({ score }) => score >= this.floor)
      .map(({ segment, chunk, score }) => scored(segment, chunk, score));
    return entries.length > this.limit ? entries.sort(byTotal).slice(0, this.limit) : entries;
  }
}

export function scored(segment: Segment, chunk: number, score: number): Scored {
  return { segment, document: documentOf(segment, chunk), chunk, score, documentScore: 0 };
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
