import type { Glyph } from './drawing.js';
import { CELL_GAP } from './page-lines.js';

/** In multiples of the font size. */
const MAX_SPACE_WIDTH = 0.33;
const MAX_ROW_DISTANCE = 2.8;
/** In points. */
const ALIGNED = 0.3;
const MIN_TIGHT_ROWS = 3;
/**
 * A line with more narrow gaps than this is a sentence whose words or letters were placed one by
 * one.
 */
const MAX_TIGHT_CELLS = 6;
const MARKER = /^(?:\(?(?:[a-z]|[ivx]{1,4}|[\d.]{1,7})[.)]|\d+(?:\.\d+)+|[^\p{L}\d])$/iu;

/** A place in a line where one cell may end and `glyph` start the next. */
interface Gap {
  from: number;
  glyph: Glyph;
  /** Whether it is wider than the spaces of its line. */
  isClear: boolean;
}

const widthOf = ({ from, glyph }: Omit<Gap, 'isClear'>) => (glyph.left - from) / glyph.size;
const isWide = (gap: Gap) => widthOf(gap) > CELL_GAP;
const isAligned = (one: Gap, other: Gap) => Math.abs(one.glyph.left - other.glyph.left) < ALIGNED;
const areSameColumnGap = (one: Gap, other: Gap) =>
  isAligned(one, other) ||
  (one.isClear && one.from < other.glyph.left && other.from < one.glyph.left);

/**
 * The glyphs that start a cell although they stand close to the cell before. Such a glyph was put in
 * its place, not reached by a space, and the rows around it have a gap there too.
 */
export function cellStartsAmong(glyphs: Glyph[]): Set<Glyph> {
  const lines = linesOf(glyphs).map((line) => ({ first: line[0], gaps: gapsIn(line) }));
  const gapsNear = (at: number, step: number) => {
    const [own, other] = [lines[at]?.first, lines[at + step]?.first];
    const isNear =
      own &&
      other &&
      Math.abs(own.y - other.y) < (MAX_ROW_DISTANCE + Math.abs(step) - 1) * own.size;
    return (isNear && lines[at + step]?.gaps) || [];
  };
  const repeats = (gap: Gap, at: number, times: number): boolean =>
    gap.isClear &&
    (times === 1 ||
      gapsNear(at, 1).some((next) => isAligned(gap, next) && repeats(next, at + 1, times - 1)));
  const dividing = new Set(
    lines.flatMap(({ gaps }, at) =>
      gaps.filter((gap) => isWide(gap) || repeats(gap, at, MIN_TIGHT_ROWS)),
    ),
  );
  for (const step of [-1, 1]) {
    for (const at of step < 0 ? lines.keys() : [...lines.keys()].reverse()) {
      // A merged cell that is centred stands on a line of its own, between two rows.
      const known = [step, 2 * step]
        .flatMap((by) => gapsNear(at, by))
        .filter((gap) => dividing.has(gap));
      for (const gap of lines[at]?.gaps ?? [])
        if (known.some((other) => areSameColumnGap(gap, other))) dividing.add(gap);
    }
  }
  return new Set([...dividing].filter((gap) => !isWide(gap)).map(({ glyph }) => glyph));
}

function linesOf(glyphs: Glyph[]): Glyph[][] {
  const lines: Glyph[][] = [];
  for (const glyph of glyphs.toSorted((a, b) => a.y - b.y)) {
    const line = lines.at(-1);
    // An exponent belongs to its line.
    if (line?.[0] && glyph.y - line[0].y < 0.45 * glyph.size) line.push(glyph);
    else lines.push([glyph]);
  }
  return lines.map((line) => line.sort((a, b) => a.left - b.left));
}

function gapsIn(line: Glyph[]): Gap[] {
  const all = line.map((glyph, at) => ({ from: line[at - 1]?.right ?? Infinity, glyph, at }));
  const narrow = all.filter((gap) => widthOf(gap) > -0.1 && widthOf(gap) <= CELL_GAP);
  const space = narrow.reduce(
    (widest, gap) => (gap.glyph.isPlaced ? widest : Math.max(widest, 1.2 * widthOf(gap))),
    MAX_SPACE_WIDTH,
  );
  const placed = narrow.filter(({ glyph }) => glyph.isPlaced);
  return [
    ...all.filter((gap) => widthOf(gap) > CELL_GAP),
    ...(placed.length > MAX_TIGHT_CELLS ? [] : placed),
  ]
    .filter(({ at }) => at > 8 || !MARKER.test(textOf(line.slice(0, at))))
    .map((gap) => ({ ...gap, isClear: widthOf(gap) > space }));
}

function textOf(glyphs: Glyph[]): string {
  return glyphs.map(({ text }) => text).join('');
}
