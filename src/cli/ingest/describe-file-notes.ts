import { countOf, oneLine, abbreviateList, style } from '../output/index.js';
import type { FileNote } from './folder-scan.js';

export const MAX_LISTED_IDS = 10;
const MAX_WARNINGS = 20;

/** Messages for the skip codes where the command has its own advice. */
const SKIP_MESSAGES: Partial<Record<string, (ids: string[]) => string>> = {
  NEW_FORMAT: (ids) =>
    `${countOf(ids.length, 'file')} in formats that are new to this scope: ${abbreviateList(ids, MAX_LISTED_IDS)}. To publish them, run footnote ingest with --new-formats.`,
  ILLUSTRATION: (ids) =>
    `${countOf(ids.length, 'picture')} that pages show: ${abbreviateList(ids, 3)}. To read their text too, add --illustrations.`,
};
const OTHER_FORMAT = /^is (?:in no format|an icon)/;

interface Outcome {
  skipped: FileNote[];
  erased: string[];
  warnings: string[];
  failed: FileNote[];
}

/**
 * Lists what an ingest skipped, failed on or read in part. Files skipped for one reason share a
 * line.
 */
export function describeFileNotes({ skipped, erased, warnings, failed }: Outcome): string[] {
  const notes = [
    ...describeSkipped(skipped),
    ...erased.map(
      (id) => `${id} was erased, under this name or another, and stays out until it is reinstated.`,
    ),
  ];
  // Each secret is named, since somebody has to rotate it.
  const isShown = (warning: string, index: number) =>
    index < MAX_WARNINGS || warning.includes('secret');
  const shown = warnings.filter(isShown);
  if (shown.length < warnings.length)
    shown.push(`and ${warnings.length - shown.length} more, which --json and the console list.`);
  return [
    ...notes.map((message) => `${style.yellow('skipped:')} ${oneLine(message)}`),
    ...shown.map((message) => `${style.yellow('warning:')} ${oneLine(message)}`),
    ...failed.map(({ message }) => `${style.red('failed:')} ${oneLine(message)}`),
  ];
}

function describeSkipped(skipped: FileNote[]): string[] {
  const groups = new Map<string, FileNote[]>();
  const reasonOf = ({ documentId, message }: FileNote) => message.replace(`${documentId} `, '');
  for (const file of skipped) {
    const key = OTHER_FORMAT.test(reasonOf(file)) ? '' : reasonOf(file);
    const group = groups.get(key) ?? [];
    group.push(file);
    groups.set(key, group);
  }
  return [...groups].map(([reason, files]) => {
    const ids = files.map(({ documentId }) => documentId);
    if (!reason)
      return `${countOf(ids.length, 'file')} in other formats: ${abbreviateList(ids, 3)}.`;
    const each = ids.length > 1 ? ': each' : '';
    return (
      SKIP_MESSAGES[files[0]?.code ?? '']?.(ids) ?? `${abbreviateList(ids, 3)}${each} ${reason}`
    );
  });
}
