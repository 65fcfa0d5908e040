import { UNIT_KINDS } from '../analysis/units.js';
import { CHUNK, type Segment, UNIT } from './segment.js';
import type { Scored } from './shortlist.js';
import type { Hit, IndexedUnit } from './sparse-index.js';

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
    runs: segment.runs,
    title: column(CHUNK.title),
    heading: column(CHUNK.heading),
    path: column(CHUNK.path),
    units,
  };
}

function readUnit({ units }: Segment, unit: number): IndexedUnit {
  const row = unit * UNIT.width;
  return {
    start: units[row + UNIT.start] ?? 0,
    end: units[row + UNIT.end] ?? 0,
    kind: UNIT_KINDS[units[row + UNIT.kind] ?? 0] ?? 'sentence',
    traits: units[row + UNIT.traits] ?? 0,
    block: units[row + UNIT.block] ?? 0,
    position: units[row + UNIT.position] ?? 0,
    terms: units[row + UNIT.terms] ?? 0,
    subject: units[row + UNIT.subject] ?? 0,
    lead: units[row + UNIT.lead] ?? 0,
  };
}
