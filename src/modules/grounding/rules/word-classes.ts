import type { Token } from './token.js';
import { isUnit } from './units.js';
import { keyOf } from './vocabulary.js';

/** Returns a test for whether a token is one of these words, in any inflection. */
function wordClass(words: string): (token: Token) => boolean {
  const keys = new Set(words.split(/\s+/).map(keyOf));
  return ({ key }) => keys.has(key);
}

/** Words that make the rest of their sentence hold only sometimes. */
export const isCondition = wordClass(
  `if unless except until while during depend assume suppose otherwise
  older earlier formerly previously legacy 否则`,
);

/** Words that change what is asserted, so that a statement may not leave them out. */
export const isQualifier = wordClass(`maximum minimum more less before after some most few often
  sometimes rarely always all old first last next`);

/** Words that negate what follows without a "not": "fails to start", "TLS instead of SSH". */
export const isReversal = wordClass(`fail reject prevent avoid stop cease lack exclude omit skip
  ignore deny instead rather unlike hardly barely scarcely seldom 避免 防止 拒绝 忽略 排除`);

/** Words whose position does not matter: "the default timeout", "the timeout defaults to". */
export const isFloating = wordClass('default maximum minimum about only example');

/** Words that say so little that a statement may leave them out. */
const isGeneric = wordClass(`default about must should service server system tool command function
  feature program operation single name description code automatically specify provide`);

/** Words that offer one case among several, which another case does not contradict. */
export const isOpenEnded =
  wordClass(`example can may might could like see support contain accept 可以 可
  能 可能 参见`);

export const isHedge = wordClass('might perhaps possibly probably 可能 也许');
export const isModal = wordClass('can may might could perhaps possibly probably 可能 也许 可以');
export const isApproximation = wordClass('about');
export const isTime = wordClass('before after old 旧');
export const isPast = wordClass('until formerly previously');
export const isBound = wordClass('maximum minimum more less');
export const isExample = wordClass('example');
/** Words that mark a choice that someone made, or is told to make. */
export const isChoice = wordClass('set we our us 我们 设置 设定');
export const isWhether = wordClass('whether 是否');
/** Words that only affirm a header or a question. `true` and `on` have the key of "enable". */
export const isYes = wordClass('yes enable');
export const isReplacement = wordClass('instead rather');
export const isAvoidance = wordClass('avoid 避免');
export const isDefault = wordClass('default');

/** Light words that each name another attribute of a thing, so one cannot stand for another. */
const ATTRIBUTES = [
  'number count 数量',
  'time 时间 时长',
  'size length 大小 长度',
  'version 版本',
].map(wordClass);
export const attributeOf = (token: Token) => ATTRIBUTES.find((names) => names(token));

/** Keeps the tokens whose omission changes the meaning, and drops generic words and bare units. */
export const significant = (tokens: Token[]): Token[] =>
  tokens.filter((token) => !isGeneric(token) && !isUnit(token));

/**
 * Counts tokens as words. Chinese outside the vocabulary is read by the character, which counts as
 * half a word.
 */
export function wordCount(tokens: Token[]): number {
  return tokens.reduce((sum, { key }) => sum + (/^\p{sc=Han}$/u.test(key) ? 0.5 : 1), 0);
}
