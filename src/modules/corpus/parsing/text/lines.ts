import type { Span } from '../../documents/document-model.js';

/** A source line without the space around it. */
export interface Line extends Span {
  content: string;
  indent: number;
}

export function linesOf(text: string): Line[] {
  let offset = 0;
  return text.split('\n').map((source) => {
    const content = source.trim();
    const margin = source.slice(0, source.length - source.trimStart().length);
    const start = offset + margin.length;
    offset += source.length + 1;
    const indent = margin.replaceAll('\t', '        ').length;
    return { start, end: start + content.length, content, indent };
  });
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
