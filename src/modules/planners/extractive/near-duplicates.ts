const WORD = /\p{sc=Han}|[\p{L}\p{N}_]+/gu;
const SHARED_WORDS = 0.85;

/** Whether two texts say the same in nearly the same words. Another number is another fact. */
export function isNearDuplicate(one: string, other: string): boolean {
  const [first, second] = [wordsOf(one), wordsOf(other)];
  const differing = [...first, ...second].filter((word) => first.has(word) !== second.has(word));
  if (differing.some((word) => /^\d/.test(word))) return false;
  return differing.length <= (1 - SHARED_WORDS) * (first.size + second.size);
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(WORD));
}
