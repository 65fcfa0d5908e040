import { splitSentences } from '../analysis/sentences.js';

const ASKS = /[?？]["'”）]?$|^(?:how|what|which|who|why)\b[^.]*$/i;
/** Four words or more, in quotation marks or as code. */
const QUOTED_MESSAGE = /(["`])(?:[^\s"`]+ ){3}[^"`]*\1|“(?:[^\s”]+ ){3}[^”]*”/g;
const ERROR_MESSAGE = /(?:error|exception)\b|\b(?:cannot|can't|could not|failed|not found)\b/i;
const MIN_WORDS_OF_MESSAGE = 6;

/**
 * What a question asks, without the asker's account of their case or the messages that they
 * paste. Those hold their own names, hosts and versions, which no manual is expected to know.
 */
export function askingPart(question: string): string {
  const text = question.replace(QUOTED_MESSAGE, ' ');
  const sentences = splitSentences(text).map(({ start, end }) => text.slice(start, end));
  const isMessage = ERROR_MESSAGE.test(text) && text.split(' ').length >= MIN_WORDS_OF_MESSAGE;
  if (sentences.length < 2 && !isMessage) return text;
  return sentences.filter((sentence) => ASKS.test(sentence)).join(' ');
}
