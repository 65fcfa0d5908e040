import { wordTerm } from '../analysis/analyser.js';
import { termId } from '../analysis/term-id.js';
import type { SparseIndex } from '../sparse/sparse-index.js';

const ALPHABET = [...'abcdefghijklmnopqrstuvwxyz'];
/** Shorter words lie one slip from too many others, and a code with a digit is never a typo. */
const CORRECTABLE = /^(?:[a-z_]{5,30}|--[a-z-]{7,30})$/;
/** A word that the documents hold is a typo there too only if its neighbour is this much commoner. */
const COMMONER = 10;
/** Shorter words that the documents hold are taken as they are, and so are names with `_`. */
const MISTYPED_IN_DOCUMENTS = /^[a-z]{7,}$/;

/** The commonest readable term that is one slip of the hand from a word, if there is one. */
export function correctSpelling(written: string, index: SparseIndex): string | null {
  const word = written.toLowerCase();
  if (!CORRECTABLE.test(word)) return null;
  const asTyped = index.chunksWith(termId(wordTerm(word)));
  if (asTyped > 0 && !MISTYPED_IN_DOCUMENTS.test(word)) return null;
  let best: string | null = null;
  let mostChunks = COMMONER * asTyped;
  const terms = slipsOf(word).map(wordTerm);
  const ids = terms.map(termId);
  for (const id of index.heldAmong(ids)) {
    const chunks = index.chunksWith(id);
    if (chunks > mostChunks) [best, mostChunks] = [terms[ids.indexOf(id)] ?? null, chunks];
  }
  return best;
}

/** The first letter is taken as right. In a short word, another letter makes another word. */
function slipsOf(word: string): string[] {
  const slips: string[] = [];
  for (let at = 1; at < word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    slips.push(before + after.charAt(0) + letter + after.slice(1));
    if (word.length > 5) slips.push(before + after);
    for (const other of ALPHABET) {
      slips.push(before + other + letter + after);
      if (word.length > 7) slips.push(before + other + after);
    }
  }
  return [...slips, ...ALPHABET.map((other) => word + other)];
}
