export interface Quantity {
  /** As written, without its unit. */
  amount: number;
  unit?: Unit;
}

export interface Unit {
  name: string;
  dimension: string;
  /** In the dimension's base unit. A kilobyte has two sizes, 1000 and 1024. */
  sizes: [decimal: number, binary: number];
}

/**
 * A word, name, figure or negation, as the rules compare it. Articles, copulas and most
 * prepositions make no token.
 */
export interface Token {
  /**
   * A `name` is a word in capitals or backticks. An `identifier` has the shape of one, as
   * `pool_size` does.
   */
  kind: 'word' | 'name' | 'identifier' | 'number' | 'version' | 'negation';
  /** Equal for inflections, synonyms and spellings of one thing. */
  key: string;
  text: string;
  quantity?: Quantity;
  /** True for words such as "currently" or "value", which may come and go in a rewording. */
  light: boolean;
  /** The function word just before it, such as `be`, `from` or `by`. */
  lead: string;
  /** The number of its clause, which rises at every comma and conjunction. */
  clause: number;
  /** The number of its assertion, which rises at a full stop, a semicolon or "but". */
  part: number;
  inBrackets: boolean;
  /** Capitalised, and not at the start of a sentence. */
  proper: boolean;
}

/** The tokens of a quoted text and of its context in the document. */
export interface Source {
  tokens: Token[];
  /** The term, header row or lead-in that the text is read with. */
  owners: Token[];
  /** The title and headings above it. */
  headings: Token[];
}

export const allTokensOf = (sources: Source[]): Token[] =>
  sources.flatMap(({ tokens, owners, headings }) => [...tokens, ...owners, ...headings]);

export const isFigure = ({ kind }: Token): boolean => kind === 'number' || kind === 'version';
/** Whether the token is an identifier, an acronym or a word in backticks. */
export const isCodeName = ({ kind }: Token): boolean => kind === 'name' || kind === 'identifier';
/** A code name, or a proper noun. */
export const isName = (token: Token): boolean => isCodeName(token) || token.proper;
export const isNegation = ({ kind }: Token): boolean => kind === 'negation';
/** Whether the token carries meaning that a rewording must keep. */
export const isContent = (token: Token): boolean => !token.light && !isNegation(token);

export const countNegations = (tokens: Token[]): number => tokens.filter(isNegation).length;

export function sameToken(a: Token, b: Token): boolean {
  return a.quantity && b.quantity
    ? sameQuantity(a.quantity, b.quantity)
    : a.key === b.key || isQualifiedNameOf(a, b) || isQualifiedNameOf(b, a);
}

/** `flask.after_request` is `after_request`, though `api.example.com` is not `example.com`. */
function isQualifiedNameOf(long: Token, short: Token): boolean {
  return (
    short.kind === 'identifier' && short.key.includes('_') && long.key.endsWith(`.${short.key}`)
  );
}

export const hasToken = (tokens: Token[], token: Token): boolean =>
  tokens.some((other) => sameToken(other, token));

/** A bare number agrees with any unit: "from 1 to 5 seconds" leaves the first one out. */
function sameQuantity(a: Quantity, b: Quantity): boolean {
  if (!a.unit || !b.unit) return a.amount === b.amount;
  if (a.unit.dimension !== b.unit.dimension) return false;
  return (
    nearlyEqual(a.amount * a.unit.sizes[0], b.amount * b.unit.sizes[0]) ||
    nearlyEqual(a.amount * a.unit.sizes[1], b.amount * b.unit.sizes[1])
  );
}

const nearlyEqual = (a: number, b: number): boolean => Math.abs(a - b) <= Math.abs(a) * 1e-14;

/**
 * Whether two figures differ and measure the same kind of thing, so that they could answer one
 * question.
 */
export function areConflictingFigures(a: Token, b: Token): boolean {
  if (!isFigure(a) || !isFigure(b) || sameToken(a, b)) return false;
  const [first, second] = [a.quantity?.unit, b.quantity?.unit];
  return !first || !second || first.dimension === second.dimension || a.key === b.key;
}

export function clausesOf(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [];
  for (const token of tokens) (clauses[token.clause] ??= []).push(token);
  return clauses.filter(Boolean);
}
