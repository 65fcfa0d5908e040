import { oneLine, style } from '../output/index.js';
import type { FileNote } from './folder-scan.js';

export const MOST_NAMED = 10;
const MOST_WARNINGS = 20;

/** For the codes that need other words than the service's. */
const SKIPPED: Partial<Record<string, (ids: string[]) => string>> = {
  NEW_FORMAT: (ids) =>
    `${count(ids.length, 'file')} in formats that are new to this scope: ${some(ids, MOST_NAMED)}. To publish them, run footnote ingest with --new-formats.`,
  ILLUSTRATION: (ids) =>
    `${count(ids.length, 'picture')} that pages show: ${some(ids, 3)}. To read their text too, add --illustrations.`,
};
const OTHER_FORMAT = /^is (?:in no format|an icon)/;

interface Outcome {
  skipped: FileNote[];
  erased: string[];
  warnings: string[];
  failed: FileNote[];
}

/** What an ingest left out or read in part. Files that were skipped for one reason share a line. */
export function accountOf({ skipped, erased, warnings, failed }: Outcome): string[] {
  const notes = [
    ...byReason(skipped),
    ...erased.map(
      (id) => `${id} was erased, under this name or another, and stays out until it is reinstated.`,
    ),
  ];
  // Each secret is named, since somebody has to rotate it.
  const isShown = (warning: string, at: number) => at < MOST_WARNINGS || warning.includes('secret');
  const shown = warnings.filter(isShown);
  if (shown.length < warnings.length)
    shown.push(`and ${warnings.length - shown.length} more, which --json and the console list.`);
  return [
    ...notes.map((message) => `${style.yellow('skipped:')} ${oneLine(message)}`),
    ...shown.map((message) => `${style.yellow('warning:')} ${oneLine(message)}`),
    ...failed.map(({ message }) => `${style.red('failed:')} ${oneLine(message)}`),
  ];
}

function byReason(skipped: FileNote[]): string[] {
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
    if (!reason) return `${count(ids.length, 'file')} in other formats: ${some(ids, 3)}.`;
    const each = ids.length > 1 ? ': each' : '';
    return SKIPPED[files[0]?.code ?? '']?.(ids) ?? `${some(ids, 3)}${each} ${reason}`;
  });
}

export function some(ids: string[], most: number): string {
  const more = ids.length > most ? ` and ${ids.length - most} more` : '';
  return ids.slice(0, most).join(', ') + more;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
