import { stem } from 'porter2';
import { STOP_WORDS } from './stop-words.js';

/** A `form` tells a word from others with its stem, and `capitals` marks a keyword or acronym. */
export type TermKind = 'word' | 'form' | 'capitals' | 'identifier' | 'part' | 'character' | 'pair';

/** Is given each term, and the word that it came from as it was written. */
export type TermVisitor = (term: string, kind: TermKind, written: string) => void;

export const HAN = /\p{sc=Han}/u;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const LETTERS = String.raw`(?:[a-zA-Z0-9]|(?![\0-\x7f${UNSPACED}])[\p{L}\p{N}\p{M}]){1,64}`;
const TOKEN = new RegExp(
  String.raw`(?:(?<![\w-])--?(?=[a-zA-Z]))?${LETTERS}(?:(?:_{1,2}|::|[-./:])${LETTERS}){0,16}|[${UNSPACED}]+`,
  'gu',
);
const UNSPACED_RUN = new RegExp(`^[${UNSPACED}]`, 'u');
const PLAIN_WORD = /^(?:\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+s?|\d+)$/u;
const PART = /\d+(?:\.\d+)*|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+/gu;
const WORD_PAIR = /(?<![\w-])([a-z]{2,})(?= ([a-z]{2,}|\d+)(?![\w-]))/g;
const INFLECTION = /(?:ies|ied|ing|es|ed|s|e|y)$/;
const MAX_PLAIN_CODE_LENGTH = 6;

/**
 * The terms of a text, in order. English is stemmed; an identifier gives its parts and then itself;
 * Chinese gives every character and every pair of neighbours, so it needs no dictionary.
 */
export function analyse(text: string): string[] {
  const terms: string[] = [];
  visitTerms(text, (term, kind) => kind === 'form' || kind === 'capitals' || terms.push(term));
  return terms;
}

export function visitTerms(text: string, visit: TermVisitor): void {
  for (const token of normalise(text).match(TOKEN) ?? []) {
    if (UNSPACED_RUN.test(token)) visitUnspaced(token, visit);
    else if (PLAIN_WORD.test(token)) visitWord(token, 'word', token, visit);
    else visitIdentifier(token, visit);
  }
}

/** One term for `read-only`, `readOnly` and `readonly`. Names with `_` are too exact to stem. */
export function wordTerm(word: string): string {
  if (/^[a-z]+$/.test(word)) return stem(word);
  const joined = word.toLowerCase().replace(/(?<!\d)[-_./:]+|[-_./:]+(?!\d)/g, '');
  const plain = /^[\x20-\x7e]*$/.test(joined) ? joined : withoutAccents(joined);
  return word.includes('_') ? plain : stem(plain);
}

/** Neighbouring words, which a question may write apart where a manual has one name or a title. */
export function wordPairs(text: string): [string, string][] {
  const pairs: [string, string][] = [];
  for (const { 1: first = '', 2: second = '' } of text.toLowerCase().matchAll(WORD_PAIR)) {
    if (STOP_WORDS.has(first) || (second !== 'in' && STOP_WORDS.has(second))) continue;
    pairs.push([first, second]);
  }
  return pairs;
}

function normalise(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/\b(?:can['’]?no?t|can['’]t|won['’]t)\b|n['’]t\b/gi, ' not')
    .replace(/(?<=\d),(?=\d{3}\b)/g, '');
}

function withoutAccents(word: string): string {
  return word.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
}

function visitWord(word: string, kind: TermKind, written: string, visit: TermVisitor): void {
  const lower = word.toLowerCase();
  const inCapitals = word.length > 1 && word !== lower && word === word.toUpperCase();
  if (!inCapitals && STOP_WORDS.has(lower)) return;
  const term = wordTerm(lower);
  visit(term, kind, written);
  if (kind !== 'word') return;
  if (inCapitals) visit(`^${lower}`, 'capitals', written);
  else if (lower.length > term.length + 1) {
    const form = lower.replace(INFLECTION, '');
    if (form.length > term.length + 1) visit(`=${form}`, 'form', written);
  }
}

function visitIdentifier(token: string, visit: TermVisitor): void {
  // Short options differ by case: `-a` is not `-A`.
  if (/^-[a-zA-Z]$/.test(token)) {
    visit(token, 'identifier', token);
    return;
  }
  const name = token.replace(/^-+/, '');
  const names = name.split(/[/:]+|\.(?!\d)/);
  for (const each of names) {
    const parts = partsOf(each);
    for (const part of parts) visitWord(part, 'part', token, visit);
    if (parts.length > 1) visit(wordTerm(each), 'identifier', token);
  }
  if (names.length > 1) visit(wordTerm(name), 'identifier', token);
  if (name !== token) visit(`--${name.toLowerCase()}`, 'identifier', token);
}

/** Short codes such as `s3` and `ipv6` stay whole: their halves mean nothing. */
function partsOf(name: string): string[] {
  return name.split(/[-_]+/).flatMap((piece) => {
    const isCode = piece.length <= MAX_PLAIN_CODE_LENGTH && /^[a-z]{1,3}\d/i.test(piece);
    return isCode || PLAIN_WORD.test(piece) ? [piece] : (piece.match(PART) ?? []);
  });
}

function visitUnspaced(run: string, visit: TermVisitor): void {
  let previous = '';
  for (const character of run) {
    if (previous) visit(previous + character, 'pair', run);
    if (!STOP_WORDS.has(character)) visit(character, 'character', run);
    previous = character;
  }
}
