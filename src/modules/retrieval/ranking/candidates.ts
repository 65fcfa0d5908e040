import type { Hit, IndexedUnit } from '../sparse/sparse-index.js';
import { type Match, type Matcher, NO_MATCH } from './matcher.js';

/** What a question has in common with a chunk as a whole. */
export interface ChunkMatch {
  hit: Hit;
  rank: number;
  /** Against the best chunk's and the best document's. */
  relativeScore: number;
  relativeDocumentScore: number;
  title: Match;
  heading: Match;
  path: Match;
  /** Concepts anywhere in or above it. */
  exact: number;
  loose: number;
}

/** What a question has in common with one unit and its surroundings. */
export interface Candidate {
  unit: IndexedUnit;
  chunk: ChunkMatch;
  /** Its place in the chunk. */
  place: number;
  own: Match;
  subject: Match;
  lead: Match;
  previous: Match;
  next: Match;
  /** Concepts in its subject, lead, headings or title. */
  context: number;
  looseContext: number;
  /** Concepts in its block. */
  block: number;
  /** Concepts in the chunk before it. */
  earlier: number;
  phrased: number;
  window: number;
}

export function candidatesOf(hits: Hit[], matcher: Matcher): Candidate[] {
  const bestScore = Math.max(...hits.map((hit) => hit.score)) || 1;
  const bestDocumentScore = Math.max(...hits.map((hit) => hit.documentScore)) || 1;
  return hits.flatMap((hit, rank) =>
    candidatesIn(matcher, {
      hit,
      rank,
      relativeScore: hit.score / bestScore,
      relativeDocumentScore: hit.documentScore / bestDocumentScore,
      title: matcher.match(hit.title),
      heading: matcher.match(hit.heading),
      path: matcher.match(hit.path),
      exact: 0,
      loose: 0,
    }),
  );
}

function candidatesIn(matcher: Matcher, chunk: ChunkMatch): Candidate[] {
  const { title, heading, path, hit } = chunk;
  const matches = hit.units.map((unit) => matcher.match(unit.terms));
  const blocks = new Map<number, number>();
  hit.units.forEach(({ block }, place) => {
    blocks.set(block, (blocks.get(block) ?? 0) | (matches[place]?.exact ?? 0));
  });
  const candidates: Candidate[] = [];
  let earlier = 0;
  hit.units.forEach((unit, place) => {
    if (unit.kind === 'heading') return;
    const own = matches[place] ?? NO_MATCH;
    const subject = matcher.match(unit.subject);
    const lead = matcher.match(unit.lead);
    const context = subject.exact | lead.exact | heading.exact | path.exact | title.exact;
    const looseContext = subject.loose | lead.loose | heading.loose | path.loose | title.loose;
    const { phrased, window } = matcher.closeness(unit.terms);
    candidates.push({
      unit,
      chunk,
      place,
      own,
      subject,
      lead,
      previous: matches[place - 1] ?? NO_MATCH,
      next: matches[place + 1] ?? NO_MATCH,
      context,
      looseContext,
      block: blocks.get(unit.block) ?? 0,
      earlier,
      phrased,
      window,
    });
    earlier |= own.exact;
    chunk.exact |= own.exact | context;
    chunk.loose |= own.loose | looseContext;
  });
  return candidates;
}
