import { CsvError, parse } from 'csv-parse/sync';
import type { ParsedDocument } from '../document-model.js';
import { PARSING_LIMITS } from '../limits.js';
import { type FlowItem, writeFlow } from '../office/flow.js';
import { joinLines } from '../rendering.js';
import { Transcript } from '../transcript.js';
import { checkColumns, checkPieces, UnreadableDocument } from '../unreadable-document.js';
import { sheetFlow, type SheetRow } from './sheet-flow.js';

/** A comma is last, as it is also found in the numbers and sentences of the other kinds. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Excel's way to name the delimiter. */
const STATED_DELIMITER = /^"?sep=(.)"?\n/;
const RAGGED_WARNING =
  'has rows with more or fewer cells than their header, whose values have no names. Check its quotation marks.';
const SAMPLE_LENGTH = 20_000;
const LENIENT = { relax_column_count: true, relax_quotes: true };

export function readCsv(text: string): ParsedDocument {
  const [hint = '', stated] = STATED_DELIMITER.exec(text) ?? [];
  const transcript = new Transcript();
  const flow = sheetFlow(rowsOf(text.slice(hint.length), stated ?? delimiterOf(text)));
  writeFlow(transcript, flow);
  return { ...transcript.finish(), warnings: flow.some(isRagged) ? [RAGGED_WARNING] : [] };
}

function isRagged(item: FlowItem): boolean {
  const widths = item.kind === 'table' ? item.rows.map(({ cells }) => cells.length) : [];
  return widths.some((width) => width > 1 && width !== widths[0]);
}

function rowsOf(text: string, delimiter: string): SheetRow[] {
  const rows: SheetRow[] = [];
  let [followsGap, count] = [false, 0];
  function addRow(record: string[]): null {
    const texts = record.map(joinLines);
    const filled = texts.findLastIndex(Boolean) + 1;
    checkColumns(filled);
    const cells = texts.slice(0, filled && PARSING_LIMITS.columns).map((text) => ({ text }));
    checkPieces((count += cells.length));
    if (filled > 0) rows.push({ cells, followsGap });
    followsGap = filled === 0;
    return null;
  }
  try {
    parse(text, { ...LENIENT, delimiter, ltrim: delimiter !== '\t', on_record: addRow });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const reason = `has a quotation mark that is not closed, after ${rows.length} rows. Close it.`;
    throw new UnreadableDocument('DOCUMENT_DAMAGED', reason);
  }
  return rows;
}

/** Guesses the delimiter: the one that gives the most rows the same number of cells. */
function delimiterOf(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const scores = DELIMITERS.map((delimiter) => {
    const options = { ...LENIENT, delimiter, skip_records_with_error: true };
    const rowsByWidth = new Map<number, number>();
    for (const { length } of parse(sample, options)) {
      if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...rowsByWidth.values());
  });
  const best = Math.max(...scores);
  return best > 0 ? (DELIMITERS[scores.indexOf(best)] ?? ',') : ',';
}
