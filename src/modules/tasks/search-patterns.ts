/**
 * One Postgres regular expression for each word of a search. They spell out both cases of a letter,
 * because a database in the C locale folds only ASCII.
 */
export function searchPatterns(search: string): string[] {
  const words = new Set(search.split(/\s+/).filter(Boolean));
  return [...words].map((word) => word.replace(/./gsu, patternOf));
}

function patternOf(character: string): string {
  const cases = new Set([character, character.toLowerCase(), character.toUpperCase()]);
  if (cases.size > 1) return `(?:${[...cases].join('|')})`;
  return character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
}
