import type { ParsedDocument } from '../document-model.js';
import { CALLOUT_LABEL, LIST_MARKER, looksLikeName } from '../text-patterns.js';
import { Outline } from '../outline.js';
import { addSourceTable } from '../tables/source-table.js';
import { drawnTableAt } from './drawn-tables.js';
import { after, isRule, type Line, linesOf, skipWhile, spanOfLines } from './lines.js';
import { PlainParagraphs } from './plain-paragraphs.js';
import { sourceRows } from './text-table.js';

/** A few words that state nothing: no figure but a section's number, and no punctuation. */
const BARE_TITLE =
  /^(?:(?:\d{1,2}\.){1,4}\d{0,2}\s)?(?:\p{Lu}[\p{L}'’&/-]*(?: [\p{L}'’&/-]+){0,3}|\p{sc=Han}{2,8})$/u;
const HOLDS_SENTENCE = /\p{L}[.!?](?:\s|$)|[.:。：！？]$|。/u;
/** Below every heading that is marked as one. */
const BARE_LEVEL = 10;

/** Infers headings, lists, definitions and tables from how the text is laid out. */
export function readPlainText(text: string): ParsedDocument {
  return new PlainTextReader(text).read();
}

class PlainTextReader {
  private readonly outline = new Outline();
  private readonly lines: Line[];
  private readonly paragraphs: PlainParagraphs;
  /** A heading's level is the order in which its underline first appears. */
  private readonly underlines: string[] = [];
  private listOwner: number | undefined;
  private term: { indent: number; index?: number } | undefined;

  constructor(private readonly text: string) {
    this.lines = linesOf(text);
    this.paragraphs = new PlainParagraphs(this.lines);
  }

  read(): ParsedDocument {
    let at = 0;
    for (let line = this.lines[0]; line; line = this.lines[at]) {
      if (!line.content) at++;
      else at = this.table(at) ?? (isRule(line) ? at + 1 : this.passage(line, at));
    }
    return this.outline.finish(this.text);
  }

  /** This and `passage` return the index of the line after what they read. */
  private table(at: number): number | undefined {
    const table = drawnTableAt(this.text, this.lines, at);
    if (!table) return undefined;
    const rows = sourceRows(this.text, table);
    addSourceTable(this.outline, this.text, rows, this.outline.introducingBlock());
    return table.end;
  }

  private passage(first: Line, at: number): number {
    const lines = this.paragraphs.at(at);
    const end = at + lines.length;
    if (lines.length === 1 && this.heading(first, end)) return end;
    if (this.term && first.indent <= this.term.indent) this.term = undefined;
    const owner = this.term?.index;
    const marker = LIST_MARKER.exec(first.content)?.[0];
    const span = spanOfLines([after(first, marker ?? ''), ...lines.slice(1)]);
    const next = this.lines[end];
    if (marker) {
      this.listOwner = this.outline.introducingBlock(owner) ?? this.listOwner;
      this.outline.add({ kind: 'list-item', ...span, owner: this.listOwner });
      return end;
    }
    this.listOwner = undefined;
    const isDefined = lines.length === 1 && next?.content && next.indent > first.indent + 1;
    if (isDefined && looksLikeName(first.content) && !LIST_MARKER.test(next.content)) {
      this.term = { indent: first.indent, index: this.outline.add({ kind: 'term', ...span }) };
    } else this.outline.add({ kind: 'paragraph', ...span, owner });
    return end;
  }

  /**
   * Adds the line as a heading if it is one, and returns whether it was. `below` is the index of
   * the next line.
   */
  private heading(line: Line, below: number): boolean {
    const next = this.lines[below];
    // In lower case it is a command at a root prompt.
    const hashes = /^#{1,6} +(?![a-z/ ])/.exec(line.content)?.[0];
    if (next && isRule(next) && line.content.length <= 100) {
      const mark = next.content.charAt(0);
      if (!this.underlines.includes(mark)) this.underlines.push(mark);
      this.outline.heading(this.underlines.indexOf(mark) + 1, line.content, null, line);
    } else if (hashes && !next?.content && looksLikeName(line.content)) {
      const title = after(line, hashes);
      this.outline.heading(hashes.trim().length, title.content, null, title);
    } else if (this.isBareTitle(line, below)) {
      const depth = line.content.match(/\d+/g)?.length ?? 0;
      this.outline.heading(BARE_LEVEL + depth, line.content, null, line);
    } else return false;
    this.term = undefined;
    return true;
  }

  /** A heading is never an answer, so only a title with sentences under it is taken for one. */
  private isBareTitle({ content }: Line, below: number): boolean {
    if (!BARE_TITLE.test(content) || CALLOUT_LABEL.test(content) || LIST_MARKER.test(content)) {
      return false;
    }
    const following = this.paragraphs.at(skipWhile(this.lines, below, (line) => !line.content));
    return following.some((line) => HOLDS_SENTENCE.test(line.content));
  }
}
