import type { ParsedDocument } from '../../documents/document-model.js';
import { ENTRY, LIST_MARKER, readsAsName } from '../labels.js';
import { Outline } from '../outline.js';
import { isRule, type Line, linesOf, spanOfLines } from './lines.js';

/** Paragraphs, lists, one-line entries, and headings that are underlined or start with `#`. */
export function readPlainText(text: string): ParsedDocument {
  const outline = new Outline();
  const lines = linesOf(text);
  const underlines: string[] = [];
  let run: Line[] = [];
  let listOwner: number | undefined;

  function endRun(): void {
    const span = spanOfLines(run);
    const marker = LIST_MARKER.exec(run[0]?.content ?? '')?.[0];
    if (marker) {
      listOwner = outline.introduction() ?? listOwner;
      const start = span.start + marker.length;
      outline.add({ kind: 'list-item', start, end: span.end, owner: listOwner });
    } else if (outline.add({ kind: 'paragraph', ...span }) !== undefined) listOwner = undefined;
    run = [];
  }

  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1];
    const hashes = /^(#{1,6}) +/.exec(line.content);
    if (!line.content || isRule(line)) endRun();
    else if (!run.length && next && isRule(next) && line.content.length <= 100) {
      const mark = next.content.charAt(0);
      if (!underlines.includes(mark)) underlines.push(mark);
      outline.heading(underlines.indexOf(mark) + 1, line.content, null, line);
    } else if (!run.length && hashes && !next?.content && readsAsName(line.content)) {
      const title = line.content.slice(hashes[0].length);
      const span = { start: line.end - title.length, end: line.end };
      outline.heading(hashes[0].trim().length, title, null, span);
    } else {
      const isEntry = ENTRY.test(line.content) && ENTRY.test(run[0]?.content ?? '');
      if (isEntry || LIST_MARKER.test(line.content)) endRun();
      run.push(line);
    }
  }
  endRun();
  return outline.finish(text);
}
