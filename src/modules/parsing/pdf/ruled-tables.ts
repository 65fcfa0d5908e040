import { countLeading } from '../../../common/binary-search.js';
import { PARSING_LIMITS } from '../limits.js';
import { areasOf, gridOf } from '../tables/merged-cells.js';
import type { Rule, Rules } from './drawing.js';
import { type PageLine, pageLines, phrasesOf } from './page-lines.js';
import type { TextRun } from './pdf-file.js';
import { inRowOrder } from './stacked-columns.js';
import { inReadingOrder } from './text-columns.js';
import { withWrappedRows } from './wrapped-rows.js';

/**
 * Lines within this many points of each other are merged, like the borders of two adjacent cells.
 */
const TOLERANCE = 3.5;
const MAX_RULES = 600;

interface RuledTable {
  runs: Set<TextRun>;
  lines: PageLine[];
}

/**
 * Builds the lines of a page. A table whose ruling lines show merged cells is read by those lines.
 */
export function linesOfPage(runs: TextRun[], drawn: Rules, page: number): PageLine[] {
  const rules = { across: mergeRules(drawn.across), down: mergeRules(drawn.down) };
  const tables = gridsAmong(rules).flatMap((grid) => ruledTable(grid, runs, page) ?? []);
  const parts: (TextRun[] | RuledTable)[] = [];
  for (const run of runs) {
    const [table, last] = [tables.find((candidate) => candidate.runs.has(run)), parts.at(-1)];
    if (!table && Array.isArray(last)) last.push(run);
    else if (!table || !parts.includes(table)) parts.push(table ?? [run]);
  }
  const lines = parts.flatMap((part) =>
    Array.isArray(part)
      ? withWrappedRows(pageLines(inReadingOrder(inRowOrder(phrasesOf(part))), page))
      : part.lines,
  );
  for (const [index, line] of lines.entries()) {
    const top = (lines[index - 1]?.y ?? Infinity) + line.size / 4;
    const isBetween = ({ at }: Rule) => top < at && at < line.y;
    if (line.cells.length > 1) line.rulesAbove = rules.across.filter(isBetween);
  }
  return lines;
}

/** Merges the pieces of each line, and sorts the lines by `at`. */
function mergeRules(pieces: Rule[]): Rule[] {
  let at = -Infinity;
  const aligned = pieces
    .toSorted((a, b) => a.at - b.at)
    .map((piece, index, all) => {
      const isApart =
        piece.at - (all[index - 1]?.at ?? at) > TOLERANCE || piece.at - at > 2 * TOLERANCE;
      if (isApart) at = piece.at;
      return { ...piece, at };
    })
    .sort((a, b) => a.at - b.at || a.from - b.from);
  const rules: Rule[] = [];
  for (const piece of aligned) {
    const last = rules.at(-1);
    if (last?.at === piece.at && piece.from - last.to <= TOLERANCE)
      last.to = Math.max(last.to, piece.to);
    else rules.push(piece);
  }
  return rules.length > MAX_RULES ? [] : rules;
}

/** The sets of rules that touch one another. */
function gridsAmong({ across, down }: Rules): Rules[] {
  const reaches = ({ from, to }: Rule, { at }: Rule) =>
    from - TOLERANCE <= at && at <= to + TOLERANCE;
  let grids: Rules[] = [];
  for (const rule of down) {
    const crossed = across.filter((other) => reaches(rule, other) && reaches(other, rule));
    const met = new Set(crossed);
    const touched = grids.filter((grid) => grid.across.some((other) => met.has(other)));
    grids = grids.filter((grid) => !touched.includes(grid));
    grids.push({
      across: [...new Set([...crossed, ...touched.flatMap((grid) => grid.across)])],
      down: [rule, ...touched.flatMap((grid) => grid.down)],
    });
  }
  return grids.filter((grid) => grid.across.length > 1);
}

/**
 * The edges of a grid: its rules, and the ends of the crossing rules, since a table may have no
 * frame.
 */
function edgesOf(rules: Rule[], crossing: Rule[]): number[] {
  const inner = [...new Set(rules.map(({ at }) => at))].sort((a, b) => a - b);
  const first = Math.min(...crossing.map(({ from }) => from));
  const last = Math.max(...crossing.map(({ to }) => to));
  const before = first < (inner[0] ?? 0) - 2 * TOLERANCE ? [first] : [];
  return [...before, ...inner, ...(last > (inner.at(-1) ?? 0) + 2 * TOLERANCE ? [last] : [])];
}

function ruledTable({ across, down }: Rules, all: TextRun[], page: number): RuledTable | undefined {
  const [xs, ys] = [edgesOf(down, across), edgesOf(across, down)];
  const size = { rows: ys.length - 1, columns: xs.length - 1 };
  if (size.rows < 2 || size.columns < 2 || size.columns > PARSING_LIMITS.columns / 4)
    return undefined;
  const passes = (rules: Rule[], edge: number | undefined, edges: number[], index: number) => {
    const middle = ((edges[index] ?? 0) + (edges[index + 1] ?? 0)) / 2;
    return rules.some(({ at, from, to }) => at === edge && from < middle && middle < to);
  };
  const areas = areasOf(size, {
    right: (row, column) => passes(down, xs[column + 1], ys, row),
    below: (row, column) => passes(across, ys[row + 1], xs, column),
  });

  const inside = all.flatMap((run) => {
    const row = countLeading(ys, (y) => y < run.y - 0.3 * run.size) - 1;
    const column = countLeading(xs, (x) => x < run.left + run.size / 4) - 1;
    return row >= 0 && row < size.rows && column >= 0 && column < size.columns
      ? { run, row, column }
      : [];
  });
  // Text that is far enough apart is read as any table is, which also mends rows at a page break.
  const isTight = inside.some(({ run, row, column }, at) => {
    const before = inside[at - 1];
    return before?.row === row && before.column < column && run.left - before.run.right < run.size;
  });
  if (!isTight && areas.flat().length === size.rows * size.columns) return undefined;
  const within = (place: number, start: number, span: number) =>
    place >= start && place < start + span;
  const rows = areas.map((cells) => ({
    cells: cells.map(({ row, column, rowspan, colspan }) => {
      const held = inside.filter(
        (at) => within(at.row, row, rowspan) && within(at.column, column, colspan),
      );
      const phrases = phrasesOf(held.map(({ run }) => run));
      const overflows = phrases.some(
        ({ right }) => right > (xs[column + colspan] ?? 0) + TOLERANCE,
      );
      return {
        text: phrases.map(({ text }) => text).join('\n'),
        phrases,
        overflows,
        rowspan,
        colspan,
      };
    }),
  }));
  const cells = rows.flatMap((row) => row.cells);
  const [model] = cells.flatMap(({ phrases }) => phrases);
  const isSparse = cells.filter(({ text }) => text).length < Math.max(4, cells.length / 3);
  if (!model || isSparse || cells.some(({ overflows }) => overflows)) return undefined;
  if (
    rows.some((row, index) =>
      hidesCells(
        row.cells.map(({ phrases }) => phrases),
        index,
      ),
    )
  )
    return undefined;

  const lines = gridOf(rows).flatMap(({ texts, own, written }, row): PageLine | [] => {
    if (!written.cells.some(({ text }) => text)) return [];
    const isAcross = written.cells.length === 1 && own[0]?.colspan === size.columns;
    const named = own[0]?.colspan ?? 1;
    const placed = texts.slice(0, isAcross ? 1 : undefined).map((text, column) => ({
      text: column > 0 && column < named ? '' : text,
      left: (xs[column] ?? 0) + TOLERANCE,
      right: (xs[column + 1] ?? 0) - TOLERANCE,
    }));
    const [y = 0, bottom = 0, left = 0, right = 0] = [ys[row], ys[row + 1], xs[0], xs.at(-1)];
    const text = placed.map((cell) => cell.text).join(' ');
    const place = { left, right, y: y + model.size, bottom: bottom - TOLERANCE, page };
    return { ...model, ...place, text, monospace: false, cells: placed, isRuled: true };
  });
  return { runs: new Set(inside.map(({ run }) => run)), lines };
}

/** Whether a row of the grid holds several rows or columns that no rule divides. */
function hidesCells(cells: TextRun[][], row: number): boolean {
  const isBeside = (phrases: TextRun[]) =>
    phrases.some(({ y, left, size }, at) => {
      const before = phrases[at - 1];
      return !!before && Math.abs(before.y - y) < size / 2 && left - before.right > 2 * size;
    });
  const most = Math.max(...cells.map(({ length }) => length));
  const tallest = cells.filter(({ length }) => length === most);
  const wraps = tallest.some((phrases) =>
    phrases.slice(1).some(({ text }) => /^\p{Ll}/u.test(text)),
  );
  return cells.some(isBeside) || (row > 0 && most > 1 && tallest.length > 1 && !wraps);
}
