const WORD = /\p{sc=Han}|[\p{L}\p{N}_]+/gu;
const SHARED_WORDS = 0.85;

/** Whether two texts say the same in nearly the same words. Another number is another fact. */
export function isNearDuplicate(one: Set<string>, other: Set<string>): boolean {
  const allowed = (1 - SHARED_WORDS) * (one.size + other.size);
  let differing = 0;
  for (const word of one) if (!other.has(word) && ++differing > allowed) return false;
  for (const word of other) if (!one.has(word) && ++differing > allowed) return false;
  return [...one, ...other].every((word) => !/^\d/.test(word) || one.has(word) === other.has(word));
}

export function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(WORD));
}
