import { codePoint } from 'dingbat-to-unicode';
import { asExponent, asSubscript } from '../exponents.js';
import { iconValue } from '../icons.js';

const SYMBOL_FONT = /^(?:Symbol|Webdings|Wingdings(?: [23])?)$/;

/**
 * Replaces rare Unicode ticks and crosses, which few fonts and no models know, with the usual ones.
 */
const USUAL_MARKS: Partial<Record<string, string>> = {
  '🗶': '✗',
  '🗴': '✗',
  '🗸': '✓',
  '🗹': '☑',
  '🗷': '☒',
  '🗵': '☒',
};

/**
 * Joins the text runs of one paragraph. Office starts a new run at each edit and each change of
 * language.
 */
export class ParagraphRuns {
  /** Whether every run that has text is bold. */
  isBold = true;
  private readonly pieces: { text: string; shift?: string }[] = [];

  /** `shift` is `superscript` or `subscript` for text that is not on the line. */
  add(text: string, { shift, isBold }: { shift?: string; isBold?: boolean } = {}): void {
    if (!text) return;
    if (!isBold && text.trim()) this.isBold = false;
    const last = this.pieces.at(-1);
    if (last && last.shift === shift) last.text += text;
    else this.pieces.push({ text, shift });
  }

  /** Adds a formula, with a space before it if it would join two digits. */
  addFormula(line: string): void {
    const last = this.pieces.at(-1);
    if (line) this.pieces.push({ text: line, shift: last ? 'formula' : undefined });
    this.isBold = false;
  }

  get text(): string {
    const texts = this.pieces.map(({ text, shift }, index) => {
      if (!shift) return text;
      const [before, after] = [this.pieces[index - 1]?.text, this.pieces[index + 1]?.text];
      if (shift === 'superscript') return asExponent(before ?? '', text) ?? text;
      if (shift === 'subscript') return asSubscript(before ?? '', text, after ?? '') ?? text;
      return /^\d\d$/.test(`${before?.slice(-1)}${text.charAt(0)}`) && shift === 'formula'
        ? ` ${text}`
        : text;
    });
    return texts.join('').replaceAll('\u2011', '-');
  }
}

/** Maps text in a symbol font to the characters that it shows: Symbol's `m` is μ. */
export function inFont(text: string, font = ''): string {
  if (!SYMBOL_FONT.test(font)) return text;
  return text.replace(/[ -\xff\uf020-\uf0ff]/g, (stored) => {
    const drawn = codePoint(font, stored.charCodeAt(0) & 0xff)?.string ?? stored;
    return USUAL_MARKS[drawn] ?? drawn;
  });
}

/**
 * The value of a picture that is a cell's only content. Office describes its own icons by their
 * appearance.
 */
export function pictureValue(description = ''): string {
  const name = /^(.*) (?:with solid fill|outline)$/.exec(description)?.[1];
  return iconValue({ names: [name ?? ''] }) || iconValue({ label: description });
}
