import { analyse, wordTerm } from '../analysis/analyser.js';
import { CHINESE_SYNONYMS } from './synonyms-zh.js';
import { ENGLISH_SYNONYMS } from './synonyms-en.js';

/** A stretch of a question, and other words that a manual might use for it. */
export interface Rewording {
  phrase: string;
  alternatives: string[];
}

const LONGEST_ENGLISH_PHRASE = 3;
const LONGEST_CHINESE_PHRASE = 5;
const HAN = /\p{sc=Han}/u;

const keyOf = (phrase: string) =>
  HAN.test(phrase) ? phrase : phrase.split(' ').map(wordTerm).join(' ');

/**
 * A line `a, b, c` makes its words stand for one another. In `a, b > c, d`, the words on the left
 * lead to those on the right only. Phrases are looked up; what they lead to is one term each.
 */
function readTable(table: string): Map<string, string[]> {
  const entries = new Map<string, string[]>();
  for (const line of table.trim().split('\n')) {
    const [from = [], to = from] = line.split('>').map((side) => side.trim().split(/\s*,\s*/));
    const terms = to.filter((word) => !word.includes(' ')).flatMap(termOf);
    for (const key of from.map(keyOf)) {
      entries.set(key, [...new Set([...(entries.get(key) ?? []), ...terms])]);
    }
  }
  return entries;
}

/** A Chinese word of three characters or more goes by its first pair. */
function termOf(word: string): string[] {
  return HAN.test(word) ? [word.slice(0, 2)] : analyse(word).slice(-1);
}

const ENTRIES = readTable(`${ENGLISH_SYNONYMS.trim()}\n${CHINESE_SYNONYMS.trim()}`);

export function rewordingsOf(question: string): Rewording[] {
  const words = question.toLowerCase().match(/[a-z]+/g) ?? [];
  const stems = words.map(wordTerm);
  const rewordings: Rewording[] = [];
  const look = (key: string, phrase: string) => {
    const alternatives = ENTRIES.get(key);
    if (alternatives) rewordings.push({ phrase, alternatives });
  };
  words.forEach((_, at) => {
    for (let end = at + 1; end <= Math.min(words.length, at + LONGEST_ENGLISH_PHRASE); end++) {
      look(stems.slice(at, end).join(' '), words.slice(at, end).join(' '));
    }
  });
  for (const [run] of question.matchAll(/\p{sc=Han}+/gu)) {
    for (let at = 0; at < run.length; at++) {
      for (let end = at + 1; end <= Math.min(run.length, at + LONGEST_CHINESE_PHRASE); end++) {
        look(run.slice(at, end), run.slice(at, end));
      }
    }
  }
  return rewordings;
}
