import type { Span } from '../document-model.js';
import { iconValue } from '../icons.js';
import { after, type Line, skipWhile, spanOfLines } from './lines.js';

const DEFINITION = /^\.\. +\|([^|]{1,100})\| +(replace|unicode|image|raw)::/;
const CODE_POINT = /^(?:(?:0x|x|\\x|U\+|u|\\u|&#x)([\da-f]{1,6});?|(\d{1,7}))$/i;
/** Values are capped, since one that refers to others could double in length at each step. */
const MAX_LENGTH = 2000;

/** What the `|name|` references of a document stand for. */
export class Substitutions {
  private readonly definitions = new Map<string, string | Span>();

  constructor(
    lines: Line[],
    private readonly render: (span: Span) => string,
  ) {
    for (const [index, line] of lines.entries()) {
      const [marker, name = '', kind] = DEFINITION.exec(line.content) ?? [];
      if (!marker) continue;
      const isBody = ({ content, indent }: Line) => !!content && indent > line.indent;
      const body = lines.slice(index + 1, skipWhile(lines, index + 1, isBody));
      const argument = after(line, marker);
      this.definitions.set(name.toLowerCase(), definitionOf(kind, argument, body));
    }
  }

  /** Undefined for a name that the document does not define. */
  textOf(name: string): string | undefined {
    const key = name.toLowerCase();
    const definition = this.definitions.get(key);
    if (typeof definition !== 'object') return definition;
    // The definition is removed while it is rendered, which ends the recursion if it refers to
    // itself.
    this.definitions.delete(key);
    const text = this.render(definition).slice(0, MAX_LENGTH).toWellFormed();
    this.definitions.set(key, text);
    return text;
  }
}

function definitionOf(kind: string | undefined, argument: Line, body: Line[]): string | Span {
  if (kind === 'replace') return spanOfLines([argument, ...body]);
  if (kind === 'unicode')
    return (argument.content.split(' .. ')[0] ?? '').split(/\s+/).map(characterOf).join('');
  if (kind === 'raw') return ' ';
  const label = body.find(({ content }) => content.startsWith(':alt:'))?.content.slice(5);
  return iconValue({ label, names: [argument.content] });
}

function characterOf(word: string): string {
  const [, hexadecimal, decimal] = CODE_POINT.exec(word) ?? [];
  const code = hexadecimal ? Number.parseInt(hexadecimal, 16) : Number(decimal);
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : word;
}
