/** Ways to take a part of a file. Each gives undefined if the file has no such part. */

/** From and to a line, counted from 1 and both within. A negative one counts from the end. */
export type LineRange = [first?: number, last?: number];

const MAX_RANGES = 100;

/** For a list such as `1,4-6,9-`, where `dash` divides the two ends of a range. */
export function rangesIn(list: string, dash: string): LineRange[] {
  return list.split(/[,;]/, MAX_RANGES).map((range) => {
    const [first, last = first] = range.split(dash).map((end) => end.trim());
    return [first ? Number(first) : undefined, last ? Number(last) : undefined];
  });
}

export function linesIn(text: string, ranges: LineRange[]): string | undefined {
  const lines = text.replace(/\n$/, '').split('\n');
  const indexOf = (line: number) => (line < 0 ? lines.length + line : Math.max(0, line - 1));
  if (ranges.flat().some(Number.isNaN)) return undefined;
  const taken = ranges.flatMap(([first = 1, last = -1]) =>
    lines.slice(indexOf(first), indexOf(last) + 1),
  );
  return taken.length > 0 ? taken.join('\n') : undefined;
}

/** Between two pieces of text, wherever in a line they stand. */
export function textBetween(text: string, after?: string, before?: string): string | undefined {
  const found = after ? text.indexOf(after) : 0;
  const start = found + (after?.length ?? 0);
  const end = before ? text.indexOf(before, start) : text.length;
  return found < 0 || end < 0 ? undefined : text.slice(start, end);
}

/** What a line of a file says about a region that comments mark. One that closes may have no name. */
export type RegionMark = (line: string) => { opens: boolean; name?: string } | undefined;

/** The lines that `takes` wants, given the names of the regions around them. Marks are left out. */
export function regionsIn(
  text: string,
  markOf: RegionMark,
  takes: (open: string[]) => boolean,
): string | undefined {
  const open: string[] = [];
  const lines = text.split('\n').filter((line) => {
    const mark = markOf(line);
    if (!mark) return takes(open);
    const index = mark.name ? open.lastIndexOf(mark.name) : open.length - 1;
    if (mark.opens && open.length < MAX_RANGES) open.push(mark.name ?? '');
    else if (!mark.opens && index >= 0) open.splice(index, 1);
    return false;
  });
  return lines.length > 0 ? lines.join('\n') : undefined;
}

/** A class, function or method of a Python file, such as `Client.close`, with its decorators. */
export function pythonObjectIn(text: string, dottedName: string): string | undefined {
  let lines = text.split('\n');
  for (const name of dottedName.split('.')) {
    const names = lines.map((line) => /^\s*(?:async +)?(?:def|class) +(\w+)/.exec(line)?.[1]);
    const margins = lines.filter((_line, at) => names[at] === name).map(marginOf);
    const margin = margins.reduce((least, own) => Math.min(least, own), Infinity);
    let start = lines.findIndex((line, at) => names[at] === name && marginOf(line) === margin);
    if (start < 0) return undefined;
    let inString = false;
    const end = lines.findIndex((line, at) => {
      const ends =
        at > start && !inString && marginOf(line) <= margin && /^\s*[^\s)\]#]/.test(line);
      if (at >= start && line.split(/"""|'''/).length % 2 === 0) inString = !inString;
      return ends;
    });
    while (lines[start - 1]?.trimStart().startsWith('@')) start--;
    lines = lines.slice(start, end < 0 ? undefined : end);
  }
  return lines.join('\n').trimEnd();
}

export function dedented(text: string): string {
  const lines = text.split('\n');
  const margin = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, marginOf(line)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(margin)).join('\n');
}

function marginOf(line: string): number {
  return line.length - line.trimStart().length;
}
