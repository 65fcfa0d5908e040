import { countLeading } from '../../../common/binary-search.js';
import type { Markup, Span } from '../document-model.js';
import { matchesIn } from '../spans.js';

const REFERENCE = /(?<!\+)(\\?)\{([\w][\w-]{0,100})\}/g;
/** Values are capped, since one that refers to others could double in length at each entry. */
const MAX_LENGTH = 2000;

/** The attributes that Asciidoctor sets when it writes HTML. */
const BUILT_IN = {
  ...{ empty: '', blank: '', zwsp: '', wj: '', sp: ' ', nbsp: ' ', deg: '°', plus: '+', pp: '++' },
  ...{ amp: '&', lt: '<', gt: '>', startsb: '[', endsb: ']', vbar: '|', caret: '^', tilde: '~' },
  ...{ asterisk: '*', apos: "'", quot: '"', backslash: '\\', backtick: '`', cpp: 'C++' },
  ...{ 'two-colons': '::', 'two-semicolons': ';;', asciidoctor: '', backend: 'html5' },
  ...{ 'backend-html5': '', 'basebackend-html': '' },
};

/** A document's attributes, each of which has its value from one entry until the next. */
export class Attributes {
  private readonly entries = new Map<string, { from: number; value?: string }[]>(
    Object.entries(BUILT_IN).map(([name, value]) => [name, [{ from: 0, value }]]),
  );

  /** With no value, it unsets the attribute. */
  set(name: string, from: number, value?: string): void {
    const entries = this.entries.get(name.toLowerCase()) ?? [];
    entries.push({ from, value: value?.slice(0, MAX_LENGTH).toWellFormed() });
    this.entries.set(name.toLowerCase(), entries);
  }

  valueAt(name: string, offset: number): string | undefined {
    const entries = this.entries.get(name.toLowerCase()) ?? [];
    return entries[countLeading(entries, ({ from }) => from <= offset) - 1]?.value;
  }

  /** A reference to an attribute that is not set stays as written, as in Asciidoctor. */
  expand(text: string, offset: number): string {
    return text.replace(REFERENCE, (whole, escape: string, name: string) =>
      escape ? whole.slice(1) : (this.valueAt(name, offset) ?? whole),
    );
  }

  markupIn(text: string, span: Span): Markup[] {
    return matchesIn(text, span, REFERENCE).flatMap(({ start, end, match: [written] }) => {
      const shown = this.expand(written, start);
      return shown === written ? [] : { start, end, shown };
    });
  }
}
