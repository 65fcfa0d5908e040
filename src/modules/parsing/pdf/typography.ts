import { CALLOUT_LABEL } from '../text-patterns.js';
import type { PageLine } from './page-lines.js';
import type { PdfFile } from './pdf-file.js';

const HEADING_SIZE_RATIO = 1.12;
const SIZE_STEP = 0.5;
const MAX_HEADING_LENGTH = 150;
/** Below every bookmark, for sizes that no bookmarked heading has. */
const UNMARKED_LEVEL = 1000;

/** The size in which most of the text is set. */
export function bodySizeOf(lines: PageLine[]): number {
  const prose = lines.filter((line) => line.cells.length === 1 && !line.monospace);
  const sized = (prose.length > lines.length / 5 ? prose : lines).map(
    (line) => [roundedSize(line), line.text.length] as const,
  );
  return weightedMode(sized) ?? 0;
}

/** The usual distance between the lines of a paragraph, in multiples of their size. */
export function linePitchOf(lines: PageLine[]): number {
  const pitches = lines.flatMap((line, index) => {
    const next = lines[index + 1];
    const pitch = next ? (next.y - line.bottom) / line.size : 0;
    const wraps = pitch > 0.9 && pitch < 2.6 && !/[.:!?。：！？]$/.test(line.text);
    return wraps && line.cells.length === 1
      ? [[Math.round(pitch * 20) / 20, line.text.length ** 2] as const]
      : [];
  });
  return weightedMode(pitches) ?? 1.2;
}

/** Headings are lines set larger than the text, or named by a bookmark. Lower levels are outer. */
export function headingLevels(
  lines: PageLine[],
  bodySize: number,
  bookmarks: PdfFile['bookmarks'],
): Map<PageLine, number> {
  const depths = new Map<string, number[]>();
  for (const { title, depth } of bookmarks) {
    depths.set(keyOf(title), [...(depths.get(keyOf(title)) ?? []), depth]);
  }
  const headings = lines.flatMap((line, index) => {
    const { text, cells } = line;
    if (text.length > MAX_HEADING_LENGTH || cells.length > 2 || !/\p{L}/u.test(text)) return [];
    if (line.isRuled ?? line.standsAlone) return [];
    if (CALLOUT_LABEL.test(text) || /[。，；,;]$/.test(text)) return [];
    const size = roundedSize(line);
    const above = lines[index - 1];
    const setApart = above?.page !== line.page || line.y - above.bottom > 1.7 * line.size;
    const plausible = size > bodySize || (setApart && size >= 0.95 * bodySize && !line.monospace);
    const depth = plausible ? depths.get(keyOf(text))?.shift() : undefined;
    return depth !== undefined || size >= HEADING_SIZE_RATIO * bodySize
      ? { line, size, depth }
      : [];
  });

  const marked = headings.filter(({ depth }) => depth !== undefined);
  const depthBySize = new Map(marked.map(({ size, depth }) => [size, depth]));
  const title = headings[0];
  const isTitle = ({ line, size }: (typeof headings)[number]) =>
    line.page === title?.line.page && size === title.size && !depthBySize.has(size);
  const hasTitle = headings.every(({ size }) => size <= (title?.size ?? 0));
  return new Map(
    headings.map((heading) => {
      const { line, size, depth } = heading;
      const level = depth ?? depthBySize.get(size) ?? UNMARKED_LEVEL - size;
      return [line, hasTitle && isTitle(heading) ? -1 : level];
    }),
  );
}

/** The width that the longer lines of the text reach. */
export function textWidthOf(lines: PageLine[]): number {
  const widths = lines.map((line) => line.right - line.left).sort((a, b) => a - b);
  return widths[Math.floor(0.9 * widths.length)] ?? 0;
}

/** Normalises a title for matching, without its number, which bookmarks often leave out. */
function keyOf(title: string): string {
  const key = title.normalize('NFKC').toLowerCase();
  return key.replace(/^[\d.\s]+/, '').replace(/\s+/g, '');
}

function roundedSize(line: PageLine): number {
  return Math.round(line.size / SIZE_STEP) * SIZE_STEP;
}

function weightedMode(weighted: (readonly [number, number])[]): number | undefined {
  const totals = new Map<number, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}
