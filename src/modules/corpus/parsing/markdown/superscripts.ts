import { decodeHTMLStrict } from 'entities';
import type { Markup, Span } from '../../documents/document-model.js';
import { asExponent } from '../exponents.js';

/** A superscript that is only a link is the mark of a footnote. */
const NOTE_MARK = /^[[(]?(?:<a\s[^<>]*href[^<>]*>[^<>]*<\/a>|\[.*\]\([^()]*\))[\])]?$/i;
const SUPERSCRIPT = /^<sup(?: [^<>]*)?>(.*?)<\/sup>/i;
const LONGEST_SUPERSCRIPT = 300;
const CLOSING_MARKS = /(?:[*_`]|<\/\w+>)+$/;

/** How the `<sup>` that starts a span reads, unless that is as its plain text. */
export function superscriptAt(text: string, { start, end }: Span): Markup | undefined {
  const ahead = text.slice(start, Math.min(start + LONGEST_SUPERSCRIPT, end));
  const [whole, raised = ''] = SUPERSCRIPT.exec(ahead) ?? [];
  if (!whole) return undefined;
  const before = text.slice(Math.max(0, start - 20), start).replace(CLOSING_MARKS, '');
  const plain = decodeHTMLStrict(raised.replace(/<[^<>]*>|\\|^[*_]+|[*_]+$/g, '')).trim();
  const shown = NOTE_MARK.test(raised) ? '' : asExponent(before, plain);
  return shown === undefined ? undefined : { start, end: start + whole.length, shown };
}
