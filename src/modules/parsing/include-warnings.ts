const MAX_NAMED_FILES = 3;
const MAX_NAME_LENGTH = 100;

/**
 * Warns of the files that a document includes, whose text is missing when it is parsed by itself.
 */
export function includeWarnings(targets: Set<string>): string[] {
  if (targets.size === 0) return [];
  const names = [...targets]
    .slice(0, MAX_NAMED_FILES)
    .map((name) => name.slice(0, MAX_NAME_LENGTH));
  const rest = targets.size > MAX_NAMED_FILES ? ` and ${targets.size - MAX_NAMED_FILES} more` : '';
  const named = names.join(', ').toWellFormed();
  return [`includes ${named}${rest}, which it was read without.`];
}
