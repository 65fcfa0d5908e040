import { stem } from 'porter2';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';
import { splitLexemes } from './lexer.js';

/** Every list is comma-separated. Function words match as written, the rest in any inflection. */
export interface Vocabulary {
  /** Function words, by the `lead` that they give the next token. */
  leads: Record<string, string>;
  clauseBreaks: string;
  partBreaks: string;
  negations: string;
  /** Words that a rewording may add or drop without changing the meaning. */
  light: string;
  /** Light words that match only as written, since "importantly" has the stem of "import". */
  fillers: string;
  /** Lists of synonyms. The first word of a list is the key of all its words. */
  synonyms: string[];
  /** For each key, the words that mean its negation. */
  opposites: Record<string, string>;
}

export interface Entry {
  role: 'lead' | 'clause' | 'part' | 'negation' | 'light' | 'word' | 'opposite';
  key: string;
}

interface PhraseTrie {
  entry?: Entry;
  next: Map<string, PhraseTrie>;
}

const asWritten: PhraseTrie = { next: new Map() };
const inflected: PhraseTrie = { next: new Map() };

export function keyOf(word: string): string {
  // The stemmer would make it one word with "option".
  if (word.startsWith('optional')) return 'optional';
  return /^[a-z]+$/.test(word) ? stem(word) : word;
}

function add(root: PhraseTrie, list: string, role: Entry['role'], key?: string): void {
  for (const phrase of list.split(',').map((item) => item.trim())) {
    let node = root;
    for (const { text } of splitLexemes(phrase)) {
      const step = root === inflected ? keyOf(text) : text;
      const child = node.next.get(step) ?? { next: new Map<string, PhraseTrie>() };
      node.next.set(step, child);
      node = child;
    }
    node.entry = { role, key: key ?? keyOf(phrase) };
  }
}

for (const language of [ENGLISH, CHINESE]) {
  for (const [lead, list] of Object.entries(language.leads)) add(asWritten, list, 'lead', lead);
  add(asWritten, language.clauseBreaks, 'clause');
  add(asWritten, language.partBreaks, 'part');
  add(asWritten, language.negations, 'negation');
  add(asWritten, language.fillers, 'light');
  add(inflected, language.light, 'light');
  for (const list of language.synonyms) {
    add(inflected, list, 'word', keyOf(list.replace(/,.*/s, '')));
  }
  for (const [word, list] of Object.entries(language.opposites)) {
    add(inflected, list, 'opposite', keyOf(word));
  }
}

/** The longest known phrase at `start`. `words` are in lower case, and `keys` are their stems. */
export function lookUp(words: string[], keys: string[], start: number) {
  const exact = longest(asWritten, words, start);
  const loose = longest(inflected, keys, start);
  return loose && loose.end > (exact?.end ?? 0) ? loose : exact;
}

function longest(root: PhraseTrie, steps: string[], start: number) {
  let found: (Entry & { end: number }) | undefined;
  let node = root.next.get(steps[start] ?? '');
  for (let end = start + 1; node; node = node.next.get(steps[end++] ?? '')) {
    if (node.entry) found = { role: node.entry.role, key: node.entry.key, end };
  }
  return found;
}
