/** A `WWW-Authenticate` value (RFC 6750). A parameter that is undefined is left out. */
export function challenge(
  scheme: 'Basic' | 'Bearer',
  parameters: Record<string, string | undefined> = {},
): string {
  const pairs = Object.entries<string | undefined>({ realm: 'Footnote', ...parameters }).flatMap(
    ([name, value]) => (value === undefined ? [] : `${name}="${value.replace(/["\\]/g, '\\$&')}"`),
  );
  return `${scheme} ${pairs.join(', ')}`;
}
