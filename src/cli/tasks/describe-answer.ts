import type { AnswerBlock, Inline } from '../../common/answers/index.js';
import { alignWithin, style } from '../output/index.js';

const CODE_INDENT = '    ';

/** An answer for a terminal. Code stands on plain indented lines, so that it can be copied. */
export function describeAnswer(blocks: AnswerBlock[]): string {
  return blocks.map(describeBlock).join('\n\n');
}

function describeBlock(block: AnswerBlock): string {
  switch (block.kind) {
    case 'paragraph':
      return lineOf(block.inlines);
    case 'heading':
      return style.bold(lineOf(block.inlines));
    case 'code':
      return block.text.replace(/^(?=.)/gm, CODE_INDENT);
    case 'list':
      return block.items
        .map((item, index) => {
          const marker = block.start === null ? '- ' : `${block.start + index}. `;
          return (
            marker + describeAnswer(item).replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)
          );
        })
        .join(block.items.some((item) => item.length > 1) ? '\n\n' : '\n');
    case 'table':
      return describeTable(
        block.header.map(lineOf),
        block.rows.map((row) => row.map(lineOf)),
      );
    case 'warning':
      return describeAnswer(block.blocks).replace(/^/gm, style.yellow('! '));
    case 'rule':
      return style.dim('May also answer it:');
  }
}

/** Columns that would wrap are unreadable, so a wide table gives each cell a line. */
function describeTable(header: string[], rows: string[][]): string {
  const lines = header.some(Boolean) ? [header.map(style.bold), ...rows] : rows;
  const columns = alignWithin(lines, process.stdout.isTTY ? process.stdout.columns : 100);
  const named = (cell: string, index: number) =>
    header[index] ? `${style.bold(header[index])}: ${cell}` : cell;
  return (
    columns ??
    rows
      .map((row) => row.flatMap((cell, index) => (cell ? named(cell, index) : [])).join('\n'))
      .join('\n\n')
  );
}

function lineOf(inlines: Inline[]): string {
  return inlines
    .map((inline, index) => {
      if (inline.kind === 'cut') return style.dim('[… more in the source]');
      if (inline.kind !== 'source')
        return inline.kind === 'code' ? style.cyan(inline.text) : inline.text;
      const before = inlines[index - 1];
      const isSpaced = !before || (before.kind === 'text' && before.text.endsWith(' '));
      return `${isSpaced ? '' : ' '}${style.green(`[${inline.number}]`)}`;
    })
    .join('');
}
