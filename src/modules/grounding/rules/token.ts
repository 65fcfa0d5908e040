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

/** One piece of meaning. Articles, copulas and most prepositions make no token. */
export interface Token {
  /** A `name` is a word in capitals or code marks. An `identifier` is one by its shape. */
  kind: 'word' | 'name' | 'identifier' | 'number' | 'version' | 'negation';
  /** Equal for inflections, synonyms and spellings of one thing. */
  key: string;
  text: string;
  quantity?: Quantity;
  /** True for words such as "currently" or "value", which may come and go in a rewording. */
  light: boolean;
  /** The function word just before it, such as `be`, `from` or `by`. */
  lead: string;
  /** Counts up at every comma and conjunction. */
  clause: number;
  /** Counts up where a new assertion starts: at a full stop, a semicolon or "but". */
  part: number;
  inBrackets: boolean;
  /** Capitalised, and not at the start of a sentence. */
  proper: boolean;
}

/** Quoted text, and what a reader knows on reaching it. */
export interface Source {
  tokens: Token[];
  /** The term, header row or lead-in that the text is read with. */
  owners: Token[];
  /** The title and headings above it. */
  headings: Token[];
}

export const knownFrom = (sources: Source[]): Token[] =>
  sources.flatMap(({ tokens, owners, headings }) => [...tokens, ...owners, ...headings]);

export const isFigure = ({ kind }: Token): boolean => kind === 'number' || kind === 'version';
export const isNamed = ({ kind }: Token): boolean => kind === 'name' || kind === 'identifier';
export const isNegation = ({ kind }: Token): boolean => kind === 'negation';
export const isContent = (token: Token): boolean => !token.light && !isNegation(token);

export const negationsIn = (tokens: Token[]): number => tokens.filter(isNegation).length;

export function sameToken(a: Token, b: Token): boolean {
  return a.quantity && b.quantity
    ? sameQuantity(a.quantity, b.quantity)
    : a.key === b.key || qualifies(a, b) || qualifies(b, a);
}

/** `flask.after_request` is `after_request`, though `api.example.com` is not `example.com`. */
function qualifies(long: Token, short: Token): boolean {
  return (
    short.kind === 'identifier' && short.key.includes('_') && long.key.endsWith(`.${short.key}`)
  );
}

export const holds = (tokens: Token[], token: Token): boolean =>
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

/** Whether two different figures could be answers to one question. */
export function areRivals(a: Token, b: Token): boolean {
  if (!isFigure(a) || !isFigure(b) || sameToken(a, b)) return false;
  const [first, second] = [a.quantity?.unit, b.quantity?.unit];
  return !first || !second || first.dimension === second.dimension || a.key === b.key;
}

export function clausesOf(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [];
  for (const token of tokens) (clauses[token.clause] ??= []).push(token);
  return clauses.filter(Boolean);
}
