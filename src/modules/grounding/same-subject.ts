// Checks that a sentence is about a statement's subject. Entailment models often take a similar
// sentence about something else to settle the statement.
import type { Place } from '../retrieval/index.js';
import { isQuestion, readPlace } from './read-place.js';
import {
  dropsCondition,
  findDisagreements,
  findOtherCase,
  hasToken,
  isAboutThePast,
  isChinese,
  isContent,
  isExample,
  isFigure,
  isInOtherLanguage,
  isName,
  isCodeName,
  allTokensOf,
  knownShareOf,
  type Source,
  staysWithinBound,
  unknownWordsIn,
  subjectOf,
  type Token,
} from './rules/index.js';
import { partsFor } from './table-vetoes.js';

/** A contradiction needs at least this share of the statement's words in the sentence or above it. */
const MIN_KNOWN_SHARE = 0.3;
const CROSS_REFERENCE = /^(?:section|chapter|figure|节|章)$/i;
const NO_SUBJECT =
  /(?:ing|ly)$|^(?:under|besides|after|before|since|if|when|once|unless|until|while|during|because|over|only|avoid)$/i;

/** Whether the sentences speak of the statement's own subject and case, so that they can contradict it. */
export function isOnSameSubject(statement: Token[], sentences: Place[]): boolean {
  const parts = partsFor(statement, sentences);
  const sources = parts.map(readPlace);
  if (parts.every(isQuestion) || findOtherCase(statement, sources)) return false;
  const unknownWords = unknownWordsIn(statement, sources);
  if (isInOtherLanguage(statement, sources)) {
    // Only names are spelled alike in both languages.
    const names = statement.filter((token) => isNameIn(token, statement));
    return names.length > 0 && !names.some((name) => unknownWords.includes(name));
  }
  // The first name says what a statement is about, unless it is the value that is asserted.
  const name = statement.find(
    (token) => isNameIn(token, statement) && !/^(?:be|to)$/.test(token.lead),
  );
  const [subject] = name && isCodeName(name) ? [name] : subjectOf(statement);
  return (
    [subject, name].some((word) => word && !unknownWords.includes(word)) &&
    !namesAnotherSubject(statement, sentences) &&
    knownShareOf(statement, sources) >= MIN_KNOWN_SHARE &&
    !sources.every((source) => isAboutThePast(statement, source)) &&
    !mayBeOtherFigure(statement, sources, unknownWords)
  );
}

/** Two figures may both be right, for two things or two cases, or where one is only a limit. */
function mayBeOtherFigure(statement: Token[], sources: Source[], unknownWords: Token[]): boolean {
  const figures = statement.filter((token) => isFigure(token) && isContent(token));
  if (figures.length === 0) return false;
  const known = allTokensOf(sources);
  if (figures.every((figure) => hasToken(known, figure))) {
    return unknownWords.length === 1 && findDisagreements(statement, sources).length === 0;
  }
  // With no new word, the exact rules have compared the two and found reason for doubt.
  return (
    unknownWords.length === 0 ||
    [...statement, ...sources.flatMap(({ tokens }) => tokens)].some(isExample) ||
    isForOtherPurpose(statement, known, unknownWords) ||
    statement.some(({ text }) => CROSS_REFERENCE.test(text)) ||
    sources.every(
      (source) => dropsCondition(statement, source) || staysWithinBound(statement, source),
    )
  );
}

/** "Port 9100 for metrics" against "port 443 for HTTPS". */
function isForOtherPurpose(statement: Token[], known: Token[], unknownWords: Token[]): boolean {
  const purposeIn = (tokens: Token[]) =>
    tokens.find((token, at) => token.lead === 'of' && tokens[at - 1]?.quantity !== undefined);
  const [inClaim, inSource] = [purposeIn(statement), purposeIn(known)];
  return inClaim !== undefined && inSource !== undefined && unknownWords.includes(inClaim);
}

/** The statement's subject is a word that the whole document lacks, as another product's name would be. */
export function namesAnotherSubject(statement: Token[], sentences: Place[]): boolean {
  const sources = sentences.map(readPlace);
  const unknownWords = unknownWordsIn(statement, sources);
  const subject = statement.find(({ lead }) => lead === 'by') ?? openingOf(statement);
  if (!subject || !unknownWords.includes(subject)) return false;
  const isComparable = isChinese(statement)
    ? isNameIn(subject, statement) || differsOnlyInOpening(statement, unknownWords)
    : !isInOtherLanguage(statement, sources) &&
      (subject.lead !== 'by' || unknownWords.length === 1);
  const stem = subject.key.replace(/i$/, '');
  return (
    isComparable && !sentences.some(({ document }) => document.text.toLowerCase().includes(stem))
  );
}

/** The first word, where it may be the subject. "Hitting the limit" and "Connect to it" have none. */
function openingOf([first, second]: Token[]): Token | undefined {
  const isNoun =
    first?.lead === '' && isContent(first) && !isFigure(first) && !NO_SUBJECT.test(first.text);
  return isNoun && second?.lead !== 'to' ? first : undefined;
}

function differsOnlyInOpening(statement: Token[], unknownWords: Token[]): boolean {
  return unknownWords.every((word, at) => statement[at] === word);
}

/** Whether the token is a name. In a Chinese statement, so is every word in Latin letters. */
function isNameIn(token: Token, statement: Token[]): boolean {
  return isName(token) || (isChinese(statement) && /^[a-z]/i.test(token.text) && !token.quantity);
}
