import { UNIT_KINDS } from '../analysis/units.js';
import { CHUNK, runAt, type Segment, type SegmentDocument, UNIT } from './segment.js';
import type { Scored } from './shortlist.js';
import type { Hit, IndexedUnit } from './sparse-index.js';

/** A segment, less the documents that its corpus version has dropped or its caller may not read. */
export interface MaskedSegment {
  segment: Segment;
  /** 1 for each document that counts. */
  visible: Uint8Array;
}

export function maskSegment(
  segment: Segment,
  isVisible: (document: SegmentDocument, index: number) => boolean,
): MaskedSegment {
  const visible = Uint8Array.from(segment.documents, (each, at) => Number(isVisible(each, at)));
  return { segment, visible };
}

export function readHit({ segment, document, chunk, score, documentScore }: Scored): Hit {
  const column = (name: number) => segment.chunks[chunk * CHUNK.width + name] ?? 0;
  const units: IndexedUnit[] = [];
  for (let unit = column(CHUNK.firstUnit); unit < column(CHUNK.endUnit); unit++) {
    units.push(readUnit(segment, unit));
  }
  return {
    chunkId: segment.chunkIds[chunk] ?? '',
    document,
    score,
    documentScore,
    position: chunk - document.firstChunk,
    section: column(CHUNK.section),
    start: column(CHUNK.start),
    end: column(CHUNK.end),
    title: runAt(segment.runs, column(CHUNK.title)),
    heading: runAt(segment.runs, column(CHUNK.heading)),
    path: runAt(segment.runs, column(CHUNK.path)),
    units,
  };
}

function readUnit({ units, runs }: Segment, unit: number): IndexedUnit {
  const row = unit * UNIT.width;
  return {
    start: units[row + UNIT.start] ?? 0,
    end: units[row + UNIT.end] ?? 0,
    kind: UNIT_KINDS[units[row + UNIT.kind] ?? 0] ?? 'sentence',
    traits: units[row + UNIT.traits] ?? 0,
    block: units[row + UNIT.block] ?? 0,
    position: units[row + UNIT.position] ?? 0,
    terms: runAt(runs, units[row + UNIT.terms]),
    subject: runAt(runs, units[row + UNIT.subject]),
    lead: runAt(runs, units[row + UNIT.lead]),
  };
}
