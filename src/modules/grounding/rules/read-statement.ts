import { readFigure, readUnit } from './figures.js';
import { splitLexemes, type Lexeme } from './lexer.js';
import type { Token } from './token.js';
import { unitNamed } from './units.js';
import { keyOf, lookUp } from './vocabulary.js';

type Meaning = Pick<Token, 'kind' | 'key' | 'light' | 'quantity'>;

const NEGATION: Meaning = { kind: 'negation', key: '¬', light: false };

/** Reads English or Chinese text as the tokens that carry its meaning. */
export function readStatement(text: string): Token[] {
  const lexemes = splitLexemes(text);
  const words = wordsOf(lexemes);
  const keys = words.map(keyOf);
  const tokens: Token[] = [];
  let [lead, clause, part, depth] = ['', 0, 0, 0];

  const emit = ({ kind, key, light, quantity }: Meaning, start: number, end: number): void => {
    const last = tokens.at(-1);
    const isBeside = last?.clause === clause && last.inBrackets === depth > 0;
    // "Not disabled" is "enabled".
    if (kind === 'negation' && isBeside && last.kind === 'negation') {
      tokens.pop();
      return;
    }
    const text = spell(lexemes.slice(start, end));
    const proper = /^\p{Lu}\p{Ll}/u.test(text) && /[^.!?:;。]/.test(lexemes[start - 1]?.text ?? '');
    tokens.push({
      kind,
      key,
      text,
      quantity,
      light,
      lead,
      clause,
      part,
      inBrackets: depth > 0,
      proper,
    });
    if (kind !== 'negation' && !light) lead = '';
  };

  for (let at = 0, end = 1; at < lexemes.length; at = end++) {
    const lexeme = lexemes[at];
    if (!lexeme) break;
    const entry = isLiteral(lexemes, at) ? undefined : lookUp(words, keys, at);
    const figure = readFigure(lexemes, words, at);
    const rate = words[at - 1] === '每' ? readUnit(lexemes, words, at) : undefined;
    if (rate) {
      emit({ kind: 'word', key: rate.unit.name, light: false }, at, (end = rate.end));
    } else if (figure && (entry?.end ?? 0) <= figure.end) {
      emit(figure, at, (end = figure.end));
    } else if (isSwitchedOn(lexemes, at, lead)) {
      emit({ kind: 'word', key: keyOf('enable'), light: false }, at, end);
    } else if (entry) {
      const { role, key } = entry;
      end = entry.end;
      if (role === 'lead') lead = key || lead;
      if (role === 'part') part++;
      if (role === 'part' || (role === 'clause' && !extendsDenial(lexeme, tokens, clause)))
        clause++;
      if (role === 'negation' || role === 'opposite') emit(NEGATION, at, end);
      if (role === 'light' || role === 'word' || role === 'opposite') {
        const kind = end === at + 1 && isCodeWord(lexeme) && role === 'word' ? 'name' : 'word';
        emit({ kind, key, light: role === 'light' || key === 'can' }, at, end);
      }
    } else if (lexeme.shape !== 'mark') {
      emit(meaningOf(lexeme, keys[at] ?? ''), at, end);
    } else if (lexeme.text === '(' || lexeme.text === ')') {
      depth = Math.max(0, depth + (lexeme.text === '(' ? 1 : -1));
    } else if (lexeme.text === ':') {
      lead = 'be';
    } else {
      lead = '';
      clause++;
      if (/[;.!?。]/.test(lexeme.text) && depth === 0) part++;
    }
  }
  return tokens;
}

/** In lower case, and with "between 1 and 5" read as "from 1 to 5". */
function wordsOf(lexemes: Lexeme[]): string[] {
  const words = lexemes.map(({ text }) => text.toLowerCase());
  const leadsToDigits = (word: string, at: number) =>
    words[at] === word && lexemes[at + 1]?.shape === 'digits';
  for (let at = 0; at < words.length; at++) {
    if (comparesLengths(words, at)) words[at] = 'of';
    if (makesAnException(words, at)) words[at] = 'except';
    if (!leadsToDigits('between', at)) continue;
    const and = [at + 2, at + 3].find((next) => leadsToDigits('and', next));
    if (and) [words[at], words[and]] = ['from', 'to'];
  }
  return words;
}

/** "Every platform but Windows" leaves Windows out. After a comma, "but" starts a new assertion. */
function makesAnException(words: string[], at: number): boolean {
  return (
    words[at] === 'but' &&
    /(?:^| )(?:all|no|none|nothing|nobody|nowhere|(?:every|any)\w*)(?: [\w-]+){0,3}$/.test(
      words.slice(Math.max(0, at - 4), at).join(' '),
    )
  );
}

/** "Waits twice as long as" is no condition, though "retries twice as long as" may be one. */
function comparesLengths(words: string[], at: number): boolean {
  return (
    words[at] === 'as' &&
    /^(?:is|are|be|(?:wait|take|last)s?) (?:twice|half) as long$/.test(
      words.slice(at - 2, at + 2).join(' '),
    )
  );
}

function meaningOf(lexeme: Lexeme, key: string): Meaning {
  const unit = lexeme.text.length > 1 ? unitNamed(lexeme.text) : undefined;
  if (unit) return { kind: 'word', key: unit.name, light: false };
  // -v and -V are two flags.
  if (/^-[A-Z]$/.test(lexeme.text)) return { kind: 'identifier', key: lexeme.text, light: false };
  if (lexeme.shape === 'identifier') return { kind: 'identifier', key, light: false };
  return { kind: isCodeWord(lexeme) ? 'name' : 'word', key, light: false };
}

const isCapitals = (lexeme?: Lexeme): boolean => /^\p{Lu}{2,}$/u.test(lexeme?.text ?? '');
const isCodeWord = (lexeme: Lexeme): boolean => lexeme.code || isCapitals(lexeme);

/** `NOT NULL` and `IF NOT EXISTS` are syntax, while "MUST NOT" and a lone "NOT" are prose. */
function isLiteral(lexemes: Lexeme[], at: number): boolean {
  const [before, lexeme, after] = [lexemes[at - 1], lexemes[at], lexemes[at + 1]];
  if (!isCapitals(lexeme) || !(isCapitals(before) || isCapitals(after))) return false;
  return ![before, lexeme].some((word) => /^(?:MUST|SHALL|SHOULD|MAY|DO)$/.test(word?.text ?? ''));
}

/** "On" as in "the default is on" or "is on by default", and not as in "is on disk". */
function isSwitchedOn(lexemes: Lexeme[], at: number, lead: string): boolean {
  if (lexemes[at]?.text !== 'on' || (lead !== 'be' && lead !== 'to')) return false;
  const next = lexemes[at + 1];
  return !next || next.shape === 'mark' || /^(?:by|and|or|but|unless|if|when)$/.test(next.text);
}

/** "Cannot read or write" denies both. */
function extendsDenial({ text }: Lexeme, tokens: Token[], clause: number): boolean {
  if (text !== 'or' && text !== '或') return false;
  const inClause = tokens.slice(tokens.findLastIndex((token) => token.clause !== clause) + 1);
  return inClause.some(({ kind }) => kind === 'negation');
}

function spell(lexemes: Lexeme[]): string {
  return lexemes.map(({ text }) => text).join(lexemes.at(-1)?.shape === 'han' ? '' : ' ');
}
