import { analyse, HAN, wordTerm } from '../analysis/analyser.js';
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

interface Phrase {
  phrase: string;
  entry: Entry;
}

export const AS_WRITTEN: Rewording = { alternatives: [], isEveryday: false, inIdiom: false };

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

/** What a longer key starts with. A phrase that is not among these is followed no further. */
const OPENINGS = new Set([...ENTRIES.keys()].flatMap(openingsOf));

function openingsOf(key: string): string[] {
  return Array.from(key.matchAll(/ |\p{sc=Han}/gu), ({ index }) => key.slice(0, index));
}

/** What the thesaurus knows of each term of a question. */
export function rewordingsOf(question: string): Map<string, Rewording> {
  const rewordings = new Map<string, Rewording>();
  for (const { phrase, entry } of phrasesIn(question)) {
    const terms = analyse(phrase);
    const pairs = terms.filter((term) => term.length > 1);
    for (const term of pairs.length > 0 ? pairs : terms) {
      const known = rewordings.get(term);
      rewordings.set(term, {
        alternatives: known
          ? [...new Set([...known.alternatives, ...entry.alternatives])]
          : entry.alternatives,
        isEveryday: Boolean(known?.isEveryday) || entry.isEveryday,
        inIdiom: Boolean(known?.inIdiom) || phrase.includes(' '),
      });
    }
  }
  return rewordings;
}

/** The stretches of a question that have an entry. The parts of an identifier are not words. */
function phrasesIn(question: string): Phrase[] {
  const words = question.toLowerCase().match(/(?<!--)\b[a-z]+\b/g) ?? [];
  const phrases = lookUp(words, words.map(wordTerm), ' ');
  for (const run of question.match(/\p{sc=Han}+/gu) ?? []) {
    const characters = run.split('');
    phrases.push(...lookUp(characters, characters, ''));
  }
  return phrases;
}

function lookUp(words: string[], keys: string[], gap: string): Phrase[] {
  const phrases: Phrase[] = [];
  keys.forEach((first, at) => {
    for (let key = first, end = at + 1; ; key += gap + (keys[end++] ?? '')) {
      const entry = ENTRIES.get(key);
      if (entry) phrases.push({ phrase: words.slice(at, end).join(gap), entry });
      if (end === keys.length || !OPENINGS.has(key)) return;
    }
  });
  return phrases;
}
