import type { Markup, Span } from '../document-model.js';

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

/** A source line without the space around it. */
export interface Line extends Span {
  content: string;
  /** The indentation in columns. */
  indent: number;
  /** The number of blank characters before it. */
  margin: number;
}

export function linesOf(text: string): Line[] {
  let offset = 0;
  return text.split('\n').map((source) => {
    const content = source.trim();
    const margin = source.slice(0, source.length - source.trimStart().length);
    const start = offset + margin.length;
    offset += source.length + 1;
    const indent = margin.replaceAll('\t', '        ').length;
    return { start, end: start + content.length, content, indent, margin: margin.length };
  });
}

/** The width in terminal columns, where a Han character takes two. */
export function widthOf(content: string): number {
  return content.length + (content.match(WIDE)?.length ?? 0);
}

/** The index of the first line from `from` on that fails the test. */
export function skipWhile(lines: Line[], from: number, test: (line: Line) => boolean): number {
  let index = from;
  for (let line = lines[index]; line && test(line); line = lines[index]) index++;
  return index;
}

export function spanOfLines(lines: Line[]): Span {
  const filled = lines.filter((line) => line.content);
  return { start: filled[0]?.start ?? 0, end: filled.at(-1)?.end ?? 0 };
}

/** A line of one repeated punctuation mark, as under a heading. */
export function isRule(line: Line | undefined): boolean {
  if (!line || !/^[=\-~^"'`#*+_.:]{2}/.test(line.content)) return false;
  return line.content === line.content.charAt(0).repeat(line.content.length);
}

/** The rest of a line after its opening marker, indented to where that rest starts. */
export function after(line: Line, marker: string): Line {
  const content = line.content.slice(marker.length).trimStart();
  const start = line.end - content.length;
  return { start, end: line.end, content, margin: 0, indent: line.indent + start - line.start };
}

/** Code without the margin that its lines share in the source. */
export function codeOfLines(lines: Line[]): Span & { markup: Markup[] } {
  const [first, ...rest] = lines.filter((line) => line.content);
  const markup = rest.flatMap(({ start, margin }) => {
    const shared = Math.min(margin, first?.margin ?? 0);
    return shared ? { start: start - margin, end: start - margin + shared, shown: '' } : [];
  });
  return { ...spanOfLines(lines), markup };
}
