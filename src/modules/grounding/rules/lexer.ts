import { normalise } from './normalise.js';

/** A word, a Chinese character, a figure, an identifier or a punctuation mark. */
export interface Lexeme {
  text: string;
  shape: 'word' | 'han' | 'digits' | 'version' | 'identifier' | 'mark';
  /** Whether it stood between backticks. */
  code: boolean;
}

const RUN = String.raw`(?:\w|(?!\p{sc=Han})[\p{L}\p{M}])+`;
/** How a flag, a path, a variable or a negative number starts. */
const OPENER = String.raw`(?<![\w.\-])(?:--?|[~.]?/|[.$])`;
const JOINER = String.raw`[./@\-]|://|::?|(?<=\d)(?:,(?=\d{3}(?!\d))|\^-?(?=\d))`;
const MARK = String.raw`[<>]=|[,;:.!?。、()%<>≤≥\x60]`;
const PIECE = new RegExp(
  String.raw`(?:${OPENER})?${RUN}(?:(?:${JOINER})${RUN})*(?:\+\+|(?<=[CF])#)?|\p{sc=Han}|${MARK}`,
  'gu',
);
const DIGITS = /^-?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?(?:\^-?\d{1,3})?$/;
const VERSION = /^(?:v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+|\d+(?::\d\d)+|\d{4}-\d\d-\d\d)$/i;
const DIGITS_THEN_MORE =
  /^(\d[\d,]*(?:\.\d+)?(?:\^\d+)?)(?:-(\d[\d,.^]*))?-?(\p{L}+(?:[-/]\p{L}+)*)?$/u;
const WORDS = /^\p{L}[\p{L}\p{M}]*(?:[-/]\p{L}+)*$/u;

/** Splits text so that width, case of quotes, contractions and hyphens make no difference. */
export function splitLexemes(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let code = false;
  for (const match of normalise(text).match(PIECE) ?? []) {
    if (match === '`') code = !code;
    else for (const [part, shape] of shapesOf(match)) lexemes.push({ text: part, shape, code });
  }
  return lexemes;
}

function shapesOf(text: string): [string, Lexeme['shape']][] {
  if (/^[A-Z]?[a-z]+$/.test(text)) return [[text, 'word']];
  if (/^\p{sc=Han}/u.test(text)) return [[text, 'han']];
  if (WORDS.test(text)) {
    return text
      .replace(/\/s(?:ec)?$/, '/per/second')
      .split(/[-/]/)
      .map((word) => [word, /\p{Ll}\p{Lu}/u.test(word) ? 'identifier' : 'word']);
  }
  if (!/[\p{L}\d]/u.test(text)) return [[text, 'mark']];
  if (DIGITS.test(text)) return [[text, 'digits']];
  if (VERSION.test(text)) return [[text, 'version']];
  const [, from, to, rest] = DIGITS_THEN_MORE.exec(text) ?? [];
  if (from === undefined) return [[text, 'identifier']];
  const figures = to === undefined ? [from] : [from, to];
  return [
    ...figures.map((figure): [string, Lexeme['shape']] => [
      figure,
      DIGITS.test(figure) ? 'digits' : 'version',
    ]),
    ...(rest === undefined ? [] : shapesOf(rest)),
  ];
}
