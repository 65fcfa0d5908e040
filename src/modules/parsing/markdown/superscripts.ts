import { decodeHTMLStrict } from 'entities';
import type { Markup, Span } from '../document-model.js';
import { asExponent, asSubscript } from '../exponents.js';

/** A superscript of nothing but short links is the mark of a footnote. Longer ones are small print. */
const NOTE_MARK =
  /^[[(]?(?:(?:<a\s(?=[^<>]*href)[^<>]*>[^<>]{0,8}<\/a>|\[[^()]{0,8}\]\([^()]*\))[, ]*)+[\])]?$/i;
const SCRIPT = /^<(su[bp])(?: [^<>]*)?>(.*?)<\/\1>/i;
const MAX_SCRIPT_LENGTH = 300;
const CLOSING_MARKS = /(?:[*_`]|<\/\w+>)+$/;

/** How the `<sup>` or `<sub>` that starts a span reads, unless that is as its plain text. */
export function scriptAt(text: string, { start, end }: Span): Markup | undefined {
  const ahead = text.slice(start, Math.min(start + MAX_SCRIPT_LENGTH, end));
  const [whole, tag = '', inner = ''] = SCRIPT.exec(ahead) ?? [];
  if (!whole) return undefined;
  const before = text.slice(Math.max(0, start - 20), start).replace(CLOSING_MARKS, '');
  const plain = decodeHTMLStrict(inner.replace(/<[^<>]*>|\\|^[*_]+|[*_]+$/g, '')).trim();
  const raised = NOTE_MARK.test(inner) ? '' : asExponent(before, plain);
  const after = ahead.slice(whole.length);
  const shown = tag.toLowerCase() === 'sup' ? raised : asSubscript(before, plain, after);
  return shown === undefined ? undefined : { start, end: start + whole.length, shown };
}
