import type { Token } from './token.js';
import { isUnit } from './units.js';
import { keyOf } from './vocabulary.js';

function wordClass(words: string): (token: Token) => boolean {
  const keys = new Set(words.split(/\s+/).map(keyOf));
  return ({ key }) => keys.has(key);
}

/** Makes the rest of its sentence hold only sometimes. */
export const isCondition = wordClass(
  `if unless except until while during depend assume suppose otherwise
  older earlier formerly previously legacy 否则`,
);

/** Changes what is asserted, so a statement may not leave it out. */
export const isQualifier = wordClass(`maximum minimum more less before after some most few often
  sometimes rarely always all old first last next`);

/** Turns round what follows it, with no negation: "fails to start", "TLS instead of SSH". */
export const isReversal = wordClass(`fail reject prevent avoid stop cease lack exclude omit skip
  ignore deny instead rather unlike hardly barely scarcely seldom 避免 防止 拒绝 忽略 排除`);

/** May stand anywhere: "the default timeout", "the timeout defaults to". */
export const isFloating = wordClass('default maximum minimum about only example');

/** Says so little in a source that a statement may leave it out. */
const isGeneric = wordClass(`default about must should service server system tool command function
  feature program operation single name description code automatically specify provide`);

/** Offers one case among several, which another case does not contradict. */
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
/** Marks a choice that someone made, or is told to make. */
export const isChoice = wordClass('set we our us 我们 设置 设定');
export const isWhether = wordClass('whether 是否');
/** Affirms a header or a question, and names nothing. `true` and `on` have the key of "enable". */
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

/** Those that a statement cannot leave out for free. */
export const telling = (tokens: Token[]): Token[] =>
  tokens.filter((token) => !isGeneric(token) && !isUnit(token));

/** In words. Chinese that the vocabulary does not know is read by the character, about half a word. */
export function weightOf(tokens: Token[]): number {
  return tokens.reduce((sum, { key }) => sum + (/^\p{sc=Han}$/u.test(key) ? 0.5 : 1), 0);
}
