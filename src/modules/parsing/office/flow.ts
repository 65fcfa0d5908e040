import { CALLOUT_LABEL, endsAtBreak } from '../text-patterns.js';
import { joinLines } from '../rendering.js';
import { addRows, layOutTable } from '../tables/lay-out-table.js';
import type { WrittenRow } from '../tables/table-model.js';
import type { Transcript } from '../transcript.js';

export interface Paragraph {
  /** A note is an item that belongs to nothing before it. */
  kind: 'heading' | 'item' | 'note' | 'term' | 'definition' | 'code' | 'text';
  /** With a newline at each line break. */
  text: string;
  /** The level of a heading or an item. Lower levels are outer. */
  level?: number;
  /** The number of an item in a plainly numbered list, which its text does not repeat. */
  number?: number;
  isBold?: boolean;
  /** The value of the paragraph's picture, if it holds nothing else. */
  icon?: string;
}

/** An Office document is read as a sequence of these. */
export type FlowItem = Paragraph | { kind: 'table'; rows: WrittenRow[] };

/** Writes paragraphs and tables as blocks, and finds what each belongs to. */
export function writeFlow(transcript: Transcript, flow: FlowItem[], page?: number): void {
  let list: { level: number; index?: number }[] = [];
  let term: number | undefined;
  let pendingLines: string[] = [];
  for (const [at, item] of flow.entries()) {
    if (item.kind !== 'item') list = [];
    if (item.kind === 'table') {
      const rows = layOutTable(item.rows, { guessHeader: true });
      addRows(rows, transcript.introducingBlock(), ({ texts }, row) =>
        transcript.row(texts, { ...row, page }),
      );
      continue;
    }
    const { kind, text, level = 0 } = item;
    if (kind === 'heading') transcript.heading(level, joinLines(text), null, page);
    else if (kind === 'code' || kind === 'term') {
      // The lines of a sample, or several names for one thing, are paragraphs in a row.
      pendingLines.push(text);
      if (flow[at + 1]?.kind === kind) continue;
      if (kind === 'term')
        term = transcript.add(joinLines(pendingLines.join(', ')), { kind, page });
      else
        transcript.add(pendingLines.join('\n'), {
          kind,
          owner: transcript.introducingBlock(),
          page,
        });
      pendingLines = [];
    } else if (kind === 'item') {
      if (list.length === 0) list.push({ level: -1, index: transcript.introducingBlock() });
      list = list.filter((outer) => outer.level < level);
      list.push({ level, index: addLines(item, true, list.at(-1)?.index) });
    } else addLines(item, kind === 'note', kind === 'definition' ? term : undefined);
  }

  /** The first line of an item owns the rest. Returns the owner of what follows it. */
  function addLines(
    { text, number }: Paragraph,
    isItem: boolean,
    within?: number,
  ): number | undefined {
    let owner = within;
    let opens = isItem;
    let run = '';
    const lines = text.split('\n');
    for (const [index, line] of lines.entries()) {
      run += `${line}\n`;
      if (index < lines.length - 1 && !endsAtBreak(run)) continue;
      const content = joinLines(run);
      run = '';
      if (!content || CALLOUT_LABEL.test(content)) continue;
      const added = transcript.add(content, {
        kind: opens ? 'list-item' : 'paragraph',
        number: opens ? number : undefined,
        owner,
        page,
      });
      if (opens) [owner, opens] = [added, false];
    }
    return owner;
  }
}

/** All that a cell holds, on one line. */
export function cellOf(flow: FlowItem[]): { text: string; isStrong: boolean } {
  const texts = flow.flatMap((item) =>
    item.kind === 'table'
      ? item.rows.flatMap(({ cells }) => cells.map(({ text }) => text))
      : item.text,
  );
  const icons = flow.map((item) => (item.kind === 'table' ? '' : (item.icon ?? '')));
  const text = joinLines(texts.join(' ')) || joinLines(icons.join(' '));
  return {
    text,
    isStrong: flow.length > 0 && flow.every((item) => 'isBold' in item && item.isBold),
  };
}
