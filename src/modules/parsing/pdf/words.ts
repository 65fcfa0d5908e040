import { inFont } from '../office/runs.js';
import { joinLines } from '../rendering.js';

/** Fonts share a glyph between a character and a radical, and PDFs often name the radical. */
const RADICALS = '⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳';
const CHARACTERS = '民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟';
const LINE_END_HYPHEN = /(?<![\p{L}\d-])([\p{L}\d-]+)([-\u00ad])\n(?=([\p{L}\d]+))/gu;
const WORD = /\p{L}+(?:-\p{L}+)*/gu;

const DINGBATS: Partial<Record<string, string>> = {
  3: '✓',
  4: '✔',
  5: '✕',
  6: '✖',
  7: '✗',
  8: '✘',
  l: '●',
  n: '■',
  o: '☐',
  q: '☐',
};

/** A symbol font often maps its ticks and Greek letters to their codes, or to private characters. */
export function inSymbolFont(text: string, font = ''): string {
  if (/Dingbats/i.test(font)) return text.replace(/./g, (code) => DINGBATS[code] ?? code);
  const [, name, number] = /\b(Wingdings|Webdings|Symbol(?=MT|$))[ -]?([23])?/.exec(font) ?? [];
  if (!name) return text;
  // The bullets are known to lists as they are.
  const coded =
    name === 'Symbol' ? /(?!\uf0b7)[\uf020-\uf0ff]/g : /[û-þ\uf021-\uf0a6\uf0a8-\uf0ff]/g;
  return text.replace(coded, (code) => inFont(code, number ? `${name} ${number}` : name));
}

/** Spells out ligatures and radicals. Full-width forms stay as they were written. */
export function plainCharacters(text: string): string {
  return text
    .replace(/[\ufb00-\ufb06\u2f00-\u2fd5]/g, (glyph) => glyph.normalize('NFKC'))
    .replace(/[\u2e80-\u2eff]/g, (radical) => CHARACTERS[RADICALS.indexOf(radical)] ?? radical)
    .replace(/[\u2010\u2011]/g, '-');
}

/** The words of a document, which tell `config-/uration` from `read-/only` at a line end. */
export class Vocabulary {
  private readonly words = new Set<string>();

  constructor(lines: string[]) {
    const unbroken = lines.join('\n').replace(/(?<!\p{L})\p{L}+-\n\p{L}+/gu, ' ');
    for (const [word] of unbroken.toLowerCase().matchAll(WORD)) this.words.add(word);
  }

  unwrap(wrapped: string): string {
    return joinLines(
      wrapped.replace(LINE_END_HYPHEN, (_, head: string, hyphen: string, tail: string) =>
        hyphen === '-' && this.keepsHyphen(head, tail) ? `${head}-` : head,
      ),
    );
  }

  private keepsHyphen(head: string, tail: string): boolean {
    const has = (word: string) => this.words.has(word.toLowerCase());
    if (has(head + tail)) return false;
    if (has(`${head}-${tail}`) || /[\d-]/.test(head) || !/^\p{Ll}/u.test(tail)) return true;
    return head.length > 2 && tail.length > 2 && has(head) && has(tail);
  }
}
