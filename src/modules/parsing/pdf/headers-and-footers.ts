import { CONTENTS_LABEL } from '../text-patterns.js';
import type { PageLine } from './page-lines.js';
import { linesUp } from './table-columns.js';

/**
 * The share of a page's height, at the top and at the bottom, where a header or a footer may stand.
 */
export const MARGIN = 0.13;
const PAGE_NUMBER =
  /^[-–— ]*(?:page |第 ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:\/|of) ?\d{1,4})?(?: ?页)?[-–— ]*$/i;
const LEADER = /(?:[.·…] ?){4}\s*(?:\d{1,4}|[ivx]{1,6})$/;
const ENDS_IN_PAGE = /\s\d{1,4}$/;
const INDEX_ENTRY = /[,，] ?\d{1,4}$/;

export interface Page {
  height: number;
  lines: PageLine[];
}

/** The lines of each page without its running header, footer and page number. */
export function pageBodies(pages: Page[], bodySize: number): PageLine[][] {
  const running = runningLines(pages, bodySize);
  return pages.map(({ lines }) => lines.filter((line) => !running.has(line)));
}

function runningLines(pages: Page[], bodySize: number): Set<PageLine> {
  // On a short page a line may be near both edges. The set keeps it from counting twice.
  const marginal = [...new Set(pages.flatMap(marginalLines))].filter(
    (line) => line.size < 1.3 * bodySize,
  );
  const pagesByPattern = tally(marginal.flatMap(patternsOf));
  const enough = Math.max(2, Math.min(3, pages.length - 1));
  const recurs = (line: PageLine) =>
    PAGE_NUMBER.test(line.text) ||
    patternsOf(line).some((pattern) => (pagesByPattern.get(pattern) ?? 0) >= enough);
  // A header that names the current section changes often, but keeps its place on the page.
  const pagesByPlace = tally(marginal.filter(recurs).map((line) => Math.round(line.y)));
  const inRunningPlace = (line: PageLine) =>
    (pagesByPlace.get(Math.round(line.y)) ?? 0) > Math.max(4, pages.length / 2);
  return new Set(marginal.filter((line) => recurs(line) || inRunningPlace(line)));
}

/** Up to three lines at either edge of a page that a gap sets apart from its text. */
function marginalLines({ height, lines }: Page): PageLine[] {
  const downwards = lines.toSorted((a, b) => a.y - b.y);
  return [downwards, downwards.toReversed()].flatMap((inwards) => {
    const edge = inwards
      .slice(0, 3)
      .filter(({ y }) => Math.min(y, height - y) < MARGIN * height)
      .filter(({ y }) => Math.abs(y - (inwards[0]?.y ?? 0)) < height / 2);
    const last = edge.findLastIndex((line, index) => {
      const next = inwards[index + 1];
      if (!next) return PAGE_NUMBER.test(line.text);
      // The header of a long table also recurs at the top of each page.
      return Math.abs(next.y - line.y) > (linesUp(line, next) ? 3 : 1.8) * line.size;
    });
    return edge.slice(0, last + 1);
  });
}

/** What stays the same from page to page: the text, or the text around a number that counts up. */
function patternsOf({ text, page, y }: PageLine): string[] {
  const line = `${text.slice(0, 200)}\n`;
  const counting = /[.。]$/.test(text) ? [] : [...line.matchAll(/\d+/g)];
  const patterns = counting.map(
    ({ 0: digits, index }) =>
      `${line.slice(0, index)}<${Number(digits) - page}>${line.slice(index + digits.length)}`,
  );
  return [line, ...patterns].map((pattern) => `${pattern}${Math.round(y / 4)}`);
}

/** A page's lines without those of a table of contents or an index. */
export function withoutListings(lines: PageLine[]): PageLine[] {
  const share = (pattern: RegExp) =>
    lines.filter((line) => pattern.test(line.text)).length / lines.length;
  const hasInitials = share(/^[A-Z]$/) > 0;
  const isIndex = lines.length > 10 && share(INDEX_ENTRY) > (hasInitials ? 0.4 : 0.8);
  if (isIndex || (lines.length > 20 && share(LEADER) > 0.6)) return [];
  const hasLeaders = share(LEADER) * lines.length > 1;
  let listing = false;
  return lines.filter((line, index) => {
    const next = lines[index + 1]?.text ?? '';
    const isEntry = (text: string) => LEADER.test(text) || ENDS_IN_PAGE.test(text);
    if (CONTENTS_LABEL.test(line.text) && isEntry(next)) listing = true;
    else listing &&= isEntry(line.text);
    return !listing && !(hasLeaders && LEADER.test(line.text));
  });
}

/**
 * Removes the contents list of a printed web page: three or more lines in a row that recur later as
 * headings.
 */
export function withoutLinkedContents(lines: PageLine[], bodySize: number): PageLine[] {
  const isLarge = ({ size }: PageLine) => size > 1.1 * bodySize;
  const headingAt = new Map(lines.flatMap((line, at) => (isLarge(line) ? [[line.text, at]] : [])));
  const listed = lines.map((line, at) => !isLarge(line) && (headingAt.get(line.text) ?? 0) > at);
  const inRun = (from: number) => listed[from] && listed[from + 1] && listed[from + 2];
  return lines.filter((_, at) => ![at - 2, at - 1, at].some(inRun));
}

function tally<Key>(keys: Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
