import { MEBIBYTE, PARSING_LIMITS } from '../../parsing/index.js';
import type { EntryNote } from './connector.js';

const REASONS = {
  NOT_FOLLOWED: 'is a symbolic link or a submodule, which is not followed.',
  UNSUPPORTED_FORMAT: 'is in no format that Footnote reads.',
  INCLUDED: 'is read as part of the pages that include it.',
  ILLUSTRATION: 'is a picture that a page shows.',
  DOCUMENT_TOO_LARGE: `is larger than ${PARSING_LIMITS.fileBytes / MEBIBYTE} MiB. Split it.`,
  INVALID_DOCUMENT_ID: 'needs another name: its path is no valid document id, or not unique.',
  STORED_ELSEWHERE: 'is kept in Git LFS or in an archive storage class, which is not read.',
  FORBIDDEN_BY_ROBOTS: 'is forbidden by robots.txt.',
  TOO_DEEP: 'is too many links away from the start page.',
  LOGIN_PAGE: 'is a page for signing in or out.',
  NEEDS_JAVASCRIPT: 'shows no text without JavaScript.',
  PAGE_UNREADABLE: 'could not be read.',
  REDIRECTED: 'redirects to another page for now. If it has moved for good, exclude it.',
};

export type NoteCode = keyof typeof REASONS;

/** Builds a note. The path comes from the source and is stored and shown, so it is sanitised. */
export function entryNote(path: string, code: NoteCode, detail?: string): EntryNote {
  const printable = path.slice(0, 1024).replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '\ufffd');
  const message = [printable, REASONS[code], detail].filter(Boolean).join(' ');
  return { path: printable, code, message };
}
