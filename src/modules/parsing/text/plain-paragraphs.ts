import { ENTRY, LIST_MARKER, SENTENCE_END } from '../text-patterns.js';
import { isRule, type Line, widthOf } from './lines.js';

/** The widest line, in columns, that may be a name or a title. */
const MAX_NAME_WIDTH = 50;
const UNFINISHED_ENDING =
  /(?:[,，、]|\b(?:an?|and|are|as|at|by|for|from|in|is|of|on|or|than|the|to|with))$/;

/** Tells a line that was wrapped from one that its author ended, with or without a blank line. */
export class PlainParagraphs {
  /** The width that the longer lines reach. */
  private readonly textWidth: number;
  /** False where each paragraph is one line, as Notepad and word processors save them. */
  private readonly wraps: boolean;

  constructor(private readonly lines: Line[]) {
    const widths = lines.filter(({ content }) => content).map(({ content }) => widthOf(content));
    this.textWidth = widths.sort((a, b) => a - b)[Math.floor(0.9 * widths.length)] ?? 0;
    const long = lines.flatMap((line, at) => (widthOf(line.content) > MAX_NAME_WIDTH ? at : []));
    const runOn = long.filter(
      (at) => lines[at + 1]?.content && !SENTENCE_END.test(lines[at]?.content ?? ''),
    );
    this.wraps = runOn.length >= long.length / 3;
  }

  /** The lines of the paragraph or list item that starts at the index `at`. */
  at(at: number): Line[] {
    const paragraph = this.lines.slice(at, at + 1);
    for (let line = this.lines[at + 1]; line; line = this.lines[at + paragraph.length]) {
      if (!this.continues(paragraph, line)) break;
      paragraph.push(line);
    }
    return paragraph;
  }

  private continues(paragraph: Line[], line: Line): boolean {
    const [first = line, last = line] = [paragraph[0], paragraph.at(-1)];
    const { content } = line;
    if (!content || isRule(line) || LIST_MARKER.test(content) || content.startsWith('+--')) {
      return false;
    }
    if (ENTRY.test(content) && ENTRY.test(first.content)) return false;
    if (UNFINISHED_ENDING.test(last.content)) return true;
    const opensDefinition = line.indent > last.indent && !/\s/.test(last.content);
    if (opensDefinition) return false;
    if (/^\p{Ll}+(?:[ ,.]|$)/u.test(content)) return true;
    if (!this.wraps) return line.indent > first.indent && LIST_MARKER.test(first.content);
    const width = widthOf(last.content);
    const nextWord = /^[!-~]*/.exec(content)?.[0] ?? '';
    if (width + nextWord.length >= 0.7 * this.textWidth) return true;
    return !SENTENCE_END.test(last.content) && (paragraph.length > 1 || width > MAX_NAME_WIDTH);
  }
}
