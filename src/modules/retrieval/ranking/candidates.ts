import type { Hit, IndexedUnit } from '../sparse/sparse-index.js';
import { type Match, type Matcher, NO_MATCH } from './matcher.js';

/** What a question has in common with a chunk as a whole. */
export interface ChunkMatch {
  hit: Hit;
  rank: number;
  /** Against the best chunk's and the best document's. */
  relativeScore: number;
  relativeDocumentScore: number;
  /** How much the other hits in its document score, and those in its section. */
  documentSupport: number;
  sectionSupport: number;
  title: Match;
  heading: Match;
  path: Match;
  /** Concepts anywhere in or above it, with synonyms. */
  loose: number;
  phrased: number;
}

/** What a question has in common with one unit and its surroundings. */
export interface Candidate {
  unit: IndexedUnit;
  chunk: ChunkMatch;
  own: Match;
  subject: Match;
  previous: Match;
  /** Concepts in its subject, lead, headings or title. */
  context: number;
  /** Concepts in it or its context. */
  exact: number;
  loose: number;
  /** Concepts in its block. */
  block: number;
  /** Concepts in the chunk before it. */
  earlier: number;
}

export function candidatesOf(hits: Hit[], matcher: Matcher): Candidate[] {
  const bestScore = Math.max(...hits.map((hit) => hit.score)) || 1;
  const bestDocumentScore = Math.max(...hits.map((hit) => hit.documentScore)) || 1;
  const candidates: Candidate[] = [];
  hits.forEach((hit, rank) => {
    let inDocument = 0;
    let inSection = 0;
    for (const other of hits) {
      if (other === hit || other.document !== hit.document) continue;
      const support = (other.score / bestScore) ** 2;
      inDocument += support;
      if (other.section === hit.section) inSection += support;
    }
    addUnits(candidates, matcher, {
      hit,
      rank,
      relativeScore: hit.score / bestScore,
      relativeDocumentScore: hit.documentScore / bestDocumentScore,
      documentSupport: Math.log1p(inDocument),
      sectionSupport: Math.log1p(inSection),
      title: matcher.match(hit, hit.title),
      heading: matcher.match(hit, hit.heading),
      path: matcher.match(hit, hit.path),
      loose: 0,
      phrased: 0,
    });
  });
  return candidates;
}

function addUnits(candidates: Candidate[], matcher: Matcher, chunk: ChunkMatch): void {
  const { title, heading, path, hit } = chunk;
  let previous = NO_MATCH;
  let earlier = 0;
  let blockStart = candidates.length;
  for (const unit of hit.units) {
    const own = matcher.match(hit, unit.terms);
    if (unit.kind !== 'heading') {
      const subject = matcher.match(hit, unit.subject);
      const lead = matcher.match(hit, unit.lead);
      const context = subject.exact | lead.exact | heading.exact | path.exact | title.exact;
      const exact = own.exact | context;
      const loose =
        own.loose | subject.loose | lead.loose | heading.loose | path.loose | title.loose;
      if (candidates.at(-1)?.unit.block !== unit.block)
        blockStart = shareBlock(candidates, blockStart);
      candidates.push({
        unit,
        chunk,
        own,
        subject,
        previous,
        context,
        exact,
        loose,
        block: 0,
        earlier,
      });
      earlier |= own.exact;
      chunk.loose |= loose;
      chunk.phrased |= own.phrased;
    }
    previous = own;
  }
  shareBlock(candidates, blockStart);
}

/** Tells the candidates from `start` on what they hold between them. Gives the next block's start. */
function shareBlock(candidates: Candidate[], start: number): number {
  const mates = candidates.slice(start);
  const held = mates.reduce((bits, { own }) => bits | own.exact, 0);
  for (const mate of mates) mate.block = held;
  return candidates.length;
}
