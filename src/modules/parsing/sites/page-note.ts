import { isLabel, type Labels } from '../../../common/labels.js';
import type { ParsedDocument } from '../document-model.js';
import { type AnchorRule, isAnchorRule } from '../markdown/heading-anchors.js';
import { SITE_LIMITS } from './limits.js';

/**
 * Metadata about a page that comes from its folder or site. It is appended to the page as a
 * comment, so that the stored bytes can be parsed again without the folder.
 */
export interface PageNote {
  anchors?: AnchorRule;
  labels?: Labels;
  /** The ids of the files whose text the page holds. */
  includes?: string[];
  /** The hash of each included file, to recognise it under another name. Empty for a blank file. */
  includeHashes?: string[];
  warnings?: string[];
}

const OPENING = '\n<!-- footnote-page ';
const CLOSING = ' -->\n';
const MAX_ENTRY_LENGTH = 1024;

/** The note is in ASCII and is taken off before decoding, so the page may have any encoding. */
export function withNote(bytes: Uint8Array, note: PageNote): Uint8Array {
  const json = JSON.stringify(note).replace(
    /[^ -~]|[<>]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  // A file that ends in a note of its own must not be believed.
  if (json === '{}' && splitNote(bytes).bytes === bytes) return bytes;
  return Buffer.concat([bytes, Buffer.from(OPENING + json + CLOSING)]);
}

/** Anyone may upload a note, so what is not well formed in it is left out. */
export function splitNote(whole: Uint8Array): { bytes: Uint8Array; note: PageNote } {
  const buffer = Buffer.from(whole.buffer, whole.byteOffset, whole.length);
  const end = buffer.length - CLOSING.length;
  const start = buffer.toString('latin1', end) === CLOSING ? buffer.lastIndexOf(OPENING) : -1;
  const written =
    start < 0 ? undefined : objectIn(buffer.toString('latin1', start + OPENING.length, end));
  if (!written) return { bytes: whole, note: {} };
  const { anchors, labels, includes, includeHashes, warnings } = written;
  const ids = linesIn(includes).slice(0, SITE_LIMITS.includes);
  const { version, language } = (labels ?? {}) as Record<string, unknown>;
  return {
    bytes: whole.subarray(0, start),
    note: {
      anchors: isAnchorRule(anchors) ? anchors : undefined,
      labels: Object.fromEntries(Object.entries({ version, language }).filter(isLabel)),
      includes: ids,
      includeHashes: ids.map((id) => hashAt(includeHashes, [includes].flat().indexOf(id))),
      warnings: linesIn(warnings).slice(0, SITE_LIMITS.warnings + 1),
    },
  };
}

/** The page, with other ids for the files that it includes. */
export function withIncludedIds(page: Buffer, idOf: (id: string) => string): Buffer {
  const { bytes, note } = splitNote(page);
  if (!note.includes?.some((id) => idOf(id) !== id)) return page;
  return Buffer.from(withNote(bytes, { ...note, includes: note.includes.map(idOf) }));
}

/**
 * Adds a note's labels, includes and warnings to a document. Front matter overrides the labels of
 * folders.
 */
export function applyNote(document: ParsedDocument, note: PageNote): ParsedDocument {
  const { includes = [], includeHashes, warnings = [] } = note;
  const labels = { ...note.labels, ...document.labels };
  return {
    ...document,
    ...(Object.keys(labels).length > 0 && { labels }),
    ...(includes.length > 0 && { includes, includeHashes }),
    ...(warnings.length > 0 && { warnings: [...warnings, ...(document.warnings ?? [])] }),
  };
}

function objectIn(json: string): Record<string, unknown> | undefined {
  try {
    return json.startsWith('{') ? (JSON.parse(json) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

function hashAt(list: unknown, at: number): string {
  const hash: unknown = Array.isArray(list) ? list[at] : undefined;
  return typeof hash === 'string' && /^[\da-f]{64}$/.test(hash) ? hash : '';
}

function linesIn(list: unknown): string[] {
  const isLine = (item: unknown): item is string =>
    typeof item === 'string' && item.length <= MAX_ENTRY_LENGTH && /^[^\p{Cc}\p{Cs}]+$/u.test(item);
  return Array.isArray(list) ? [...new Set(list.filter(isLine))] : [];
}
