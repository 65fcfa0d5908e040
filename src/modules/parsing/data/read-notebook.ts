import { stripVTControlCharacters } from 'node:util';
import type { ParsedDocument } from '../document-model.js';
import { codeBlock } from '../markdown/code-block.js';
import { readMarkdown } from '../markdown/read-markdown.js';
import { toStorableText } from '../transcript.js';
import { checkTextLength, UnreadableDocument } from '../unreadable-document.js';
import { type Fields, fieldsOf, listOf, textOf } from './json-values.js';

/** A longer output is a log or a dump of data. */
const MAX_OUTPUT_LENGTH = 2000;

/** A Jupyter notebook is read as the Markdown of its cells, with code and short outputs in fences. */
export function readNotebook(json: string): ParsedDocument {
  const { cells, metadata } = notebookOf(json);
  const stated = textOf(fieldsOf(fieldsOf(metadata).language_info).name);
  const language = /^[\w+#-]{1,24}$/.test(stated) ? stated : '';
  const parts = listOf(cells)
    .map(fieldsOf)
    .flatMap((cell) => {
      if (cell.cell_type === 'markdown') return cellText(cell.source);
      if (cell.cell_type !== 'code') return [];
      const outputs = listOf(cell.outputs).map((output) =>
        fenced(outputOf(fieldsOf(output)), 'text'),
      );
      return [fenced(cellText(cell.source), language), ...outputs];
    });
  const text = toStorableText(parts.filter(Boolean).join('\n\n'));
  checkTextLength(text.length);
  return readMarkdown(text && `${text}\n`, { mdx: false });
}

function notebookOf(json: string): Fields {
  try {
    const notebook = fieldsOf(JSON.parse(json));
    if (Array.isArray(notebook.cells)) return notebook;
  } catch {
    // Invalid JSON is refused below, like JSON of the wrong shape.
  }
  const reason = 'is damaged, or is no notebook of version 4. Open it in Jupyter and save it.';
  throw new UnreadableDocument('DOCUMENT_DAMAGED', reason);
}

function outputOf({ name, text, data }: Fields): string {
  const output = cellText(name === 'stdout' ? text : fieldsOf(data)['text/plain']);
  // An output such as `<Figure size 640x480>` is a placeholder for something that is not text.
  const isPlaceholder = /^<.*>$/.test(output);
  return isPlaceholder || output.length > MAX_OUTPUT_LENGTH ? '' : stripVTControlCharacters(output);
}

function cellText(lines: unknown): string {
  return [lines].flat().map(textOf).join('').trimEnd();
}

function fenced(code: string, language: string): string {
  return code && codeBlock(code, language);
}
