import { analyse, wordTerm } from '../analysis/analyser.js';
import { CHINESE_SYNONYMS } from './synonyms-zh.js';
import { ENGLISH_SYNONYMS } from './synonyms-en.js';

interface Entry {
  /** Other terms that a manual might use. */
  alternatives: string[];
  /** The table knows it only as everyday speech, which manuals seldom use. */
  isEveryday: boolean;
}

export interface Rewording extends Entry {
  /** It is part of a phrase such as "get rid of", which means something else than its words. */
  inIdiom: boolean;
}

export const AS_WRITTEN: Rewording = { alternatives: [], isEveryday: false, inIdiom: false };

const LONGEST_ENGLISH_PHRASE = 4;
const LONGEST_CHINESE_PHRASE = 5;
const HAN = /\p{sc=Han}/u;

const keyOf = (phrase: string) =>
  HAN.test(phrase) ? phrase : phrase.split(' ').map(wordTerm).join(' ');

/**
 * A line `a, b, c` makes its words stand for one another. In `a, b > c, d`, the words on the left
 * lead to those on the right only. Phrases are looked up; what they lead to is one term each.
 */
function readTable(table: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const line of table.trim().split('\n')) {
    const [from = [], to = from] = line.split('>').map((side) => side.trim().split(/\s*,\s*/));
    const terms = to.filter((word) => !word.includes(' ')).flatMap(termOf);
    for (const key of from.map(keyOf)) {
      const { alternatives = [], isEveryday = true } = entries.get(key) ?? {};
      entries.set(key, {
        alternatives: [...new Set([...alternatives, ...terms])],
        isEveryday: isEveryday && to !== from,
      });
    }
  }
  return entries;
}

/** A Chinese word of three characters or more goes by its first pair. */
function termOf(word: string): string[] {
  return HAN.test(word) ? [word.slice(0, 2)] : analyse(word).slice(-1);
}

const ENTRIES = readTable(`${ENGLISH_SYNONYMS.trim()}\n${CHINESE_SYNONYMS.trim()}`);

/** What the thesaurus knows of each term of a question. */
export function rewordingsOf(question: string): Map<string, Rewording> {
  const rewordings = new Map<string, Rewording>();
  for (const [key, phrase] of phrasesOf(question)) {
    const entry = ENTRIES.get(key);
    if (!entry) continue;
    const terms = analyse(phrase);
    const pairs = terms.filter((term) => term.length > 1);
    for (const term of pairs.length > 0 ? pairs : terms) {
      const known = rewordings.get(term) ?? AS_WRITTEN;
      rewordings.set(term, {
        alternatives: [...new Set([...known.alternatives, ...entry.alternatives])],
        isEveryday: known.isEveryday || entry.isEveryday,
        inIdiom: known.inIdiom || phrase.includes(' '),
      });
    }
  }
  return rewordings;
}

/** Every short stretch of a question, after its key. The parts of an identifier are not words. */
function* phrasesOf(question: string): Generator<[string, string]> {
  const words = question.toLowerCase().match(/(?<!--)\b[a-z]+\b/g) ?? [];
  const stems = words.map(wordTerm);
  for (let at = 0; at < words.length; at++) {
    for (let end = at + 1; end <= Math.min(words.length, at + LONGEST_ENGLISH_PHRASE); end++) {
      yield [stems.slice(at, end).join(' '), words.slice(at, end).join(' ')];
    }
  }
  for (const [run] of question.matchAll(/\p{sc=Han}+/gu)) {
    for (let at = 0; at < run.length; at++) {
      for (let end = at + 1; end <= Math.min(run.length, at + LONGEST_CHINESE_PHRASE); end++) {
        yield [run.slice(at, end), run.slice(at, end)];
      }
    }
  }
}
