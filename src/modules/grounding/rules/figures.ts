import { readNumberWords, scaleNamed } from './number-words.js';
import type { Lexeme } from './lexer.js';
import type { Quantity, Token, Unit } from './token.js';
import { unitNamed } from './units.js';

export type Figure = Pick<Token, 'kind' | 'key' | 'quantity' | 'light'> & { end: number };

const MEASURE_WORDS = /^[个次条台项种份张位行列层倍级名类组路块核页遍]$/;
const VERSION_WORDS = /^(?:versions?|releases?|本)$/;

/** The number, quantity or version that starts at `start`. `words` are the pieces in lower case. */
export function readFigure(lexemes: Lexeme[], words: string[], start: number): Figure | undefined {
  const word = words[start] ?? '';
  if (lexemes[start]?.shape === 'version')
    return version(word.replace(/^v|^0(?=\d:)/, ''), start + 1);
  if (word === 'twice') return number({ amount: 2 }, start + 1);
  if (
    word === 'once' &&
    /^(?:[.,;]|a|per|every|)$/.test(words[start + 1] ?? '') &&
    words[start - 1] !== 'at' &&
    start > 0
  ) {
    return number({ amount: 1 }, start + 1);
  }
  if (word === '百' && words[start + 1] === '分' && words[start + 2] === '之') {
    const share = readAmount(lexemes, words, start + 3);
    if (share) return number({ amount: share.amount, unit: unitNamed('%') }, share.end);
  }

  const first = readQuantity(lexemes, words, start);
  if (!first) return undefined;
  const { quantity, end } = first;
  // 次 counts times after a number, and elsewhere is a word of its own: 次要, 下次.
  if (!quantity.unit && words[end] === '次') return number(quantity, end + 1);
  if (quantity.unit) return withRemainder(first, lexemes, words);
  if (lexemes[start]?.shape === 'digits') {
    // Past 2^53 a number loses its last digits, so it is compared as text.
    if (Math.abs(quantity.amount) > Number.MAX_SAFE_INTEGER && end === start + 1) {
      return version(word.replaceAll(',', ''), end);
    }
    // As versions, 9.10 and 9.1 differ.
    const afterName =
      VERSION_WORDS.test(words[start - 1] ?? '') || /^\p{Lu}/u.test(lexemes[start - 1]?.text ?? '');
    return afterName && /\.\d*[1-9]0+$/.test(word) ? version(word, end) : number(quantity, end);
  }
  // Chinese numerals are also parts of ordinary words: 一般, 十分, 统一.
  if (lexemes[start]?.shape === 'han' && !MEASURE_WORDS.test(words[end] ?? '')) {
    const standsAlone = /^[为是]$/.test(words[start - 1] ?? '') && lexemes[end]?.shape !== 'han';
    if (!standsAlone) return undefined;
  }
  // "One" and 一个 are as often articles as numbers.
  const isArticle = word === '一' ? /^[个种]$/.test(words[end] ?? '') : words[end] === 'of';
  return { ...number(quantity, end), light: quantity.amount === 1 && isArticle };
}

function readQuantity(lexemes: Lexeme[], words: string[], start: number) {
  const amount = readAmount(lexemes, words, start);
  if (amount) {
    const unit = readUnit(lexemes, words, amount.end);
    return { quantity: { amount: amount.amount, unit: unit?.unit }, end: unit?.end ?? amount.end };
  }
  // "An hour", "half a minute" and 半小时, but not "a second server" or "a bit".
  const word = words[start] ?? '';
  // After a number, "every hour" makes a rate, as "per hour" does.
  const isInterval =
    word === 'every' && !lexemes.slice(0, start).some(({ shape }) => shape === 'digits');
  if (!isInterval && !/^(?:an?|half|半)$/.test(word)) return undefined;
  const unit = readUnit(lexemes, words, start + (word === 'half' ? 2 : 1));
  if (!unit || !/^(?:minute|hour|day|week|month|year)$/.test(unit.unit.name)) return undefined;
  return {
    quantity: { amount: /^(?:half|半)$/.test(word) ? 0.5 : 1, unit: unit.unit },
    end: unit.end,
  };
}

function readAmount(lexemes: Lexeme[], words: string[], start: number) {
  if (lexemes[start]?.shape !== 'digits') return readNumberWords(words, start);
  let [amount, end] = [valueOf(words[start] ?? ''), start + 1];
  for (let scale; !readUnit(lexemes, words, end) && (scale = scaleNamed(words[end] ?? '')); end++) {
    amount = Number((amount * scale).toPrecision(15));
  }
  return { amount, end };
}

function valueOf(digits: string): number {
  const [base = 0, exponent = 1] = digits.replaceAll(',', '').split('^').map(Number);
  const power = Math.abs(base) ** Math.abs(exponent);
  // Dividing gives exactly 0.00001 for 10^-5, which a negative exponent does not.
  return Math.sign(base) * (exponent < 0 ? 1 / power : power);
}

export function readUnit(
  lexemes: Lexeme[],
  words: string[],
  start: number,
): { unit: Unit; end: number } | undefined {
  for (let length = lexemes[start]?.shape === 'han' ? 3 : 1; length > 0; length--) {
    const unit = unitNamed(words.slice(start, start + length).join(''));
    if (unit) return { unit, end: Math.min(start + length, words.length) };
  }
  return undefined;
}

/** Reads "1 minute 30 seconds" as one quantity. */
function withRemainder(
  first: { quantity: Quantity; end: number },
  lexemes: Lexeme[],
  words: string[],
): Figure {
  const { amount, unit } = first.quantity;
  const rest = unit?.dimension === 'time' ? readQuantity(lexemes, words, first.end) : undefined;
  const small = rest?.quantity.unit;
  if (!unit || !rest || small?.dimension !== 'time' || small.sizes[0] >= unit.sizes[0]) {
    return number(first.quantity, first.end);
  }
  const total = (amount * unit.sizes[0]) / small.sizes[0] + rest.quantity.amount;
  return number({ amount: total, unit: small }, rest.end);
}

function number(quantity: Quantity, end: number): Figure {
  return { kind: 'number', key: String(quantity.amount), quantity, light: false, end };
}

function version(key: string, end: number): Figure {
  return { kind: 'version', key, light: false, end };
}
