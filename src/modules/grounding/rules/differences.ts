import {
  areConflictingFigures,
  isContent,
  isCodeName,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { isPercentage, isRatio, isUnit, unitNamed, unitsOf } from './units.js';
import { isApproximation, isDefault, isOpenEnded } from './word-classes.js';

/** How far "about 1,000" may be from the exact figure. */
const APPROXIMATION = 0.25;

/** Whether two tokens could fill one slot: two figures, or two units as in "per second". */
export function fillSameSlot(a: Token, b: Token): boolean {
  return sameToken(a, b) || areConflictingFigures(a, b) || (isUnit(a) && isUnit(b));
}

/** Whether two figures in one slot differ beyond rounding, precision or an unstated unit. */
export function figuresClash(inClaim: Token, inSource: Token, allTokens: Token[]): boolean {
  if (isUnit(inClaim)) return true;
  const [shorter = '', longer = ''] = [inClaim.key, inSource.key].sort(
    (a, b) => a.length - b.length,
  );
  const sameUnit = inClaim.quantity?.unit === inSource.quantity?.unit;
  if (sameUnit && ['.', ':'].some((mark) => longer.startsWith(shorter.replace(/\.x$/, '') + mark)))
    return false;
  if (mayMean(inClaim, inSource) || mayMean(inSource, inClaim)) return false;
  const [a, b] = [inClaim.quantity, inSource.quantity];
  if (!a || !b) return `${shorter}.0` !== longer;
  const decimals = shorter.split('.')[1]?.length ?? 0;
  if (sameUnit && decimals > 0 && longer.length > shorter.length + 1) {
    if (Number(longer).toFixed(decimals) === shorter) return false;
  }
  const unit = a.unit ?? b.unit;
  if (unit && !(a.unit && b.unit)) {
    const [bare, full] = a.unit ? [inSource, inClaim] : [inClaim, inSource];
    const amount = bare.quantity?.amount ?? 0;
    return !unitsOf(unit.dimension).some((guess) =>
      sameToken({ ...bare, quantity: { amount, unit: guess } }, full),
    );
  }
  if (mayBeMiscased(inClaim, inSource, allTokens) || mayBeMiscased(inSource, inClaim, allTokens))
    return false;
  const ratio = (a.amount * (a.unit?.sizes[0] ?? 1)) / (b.amount * (b.unit?.sizes[0] ?? 1));
  return !(allTokens.some(isApproximation) && Math.abs(ratio - 1) <= APPROXIMATION);
}

/** "2:30" may be in the afternoon, and "0.5" may be 50%. */
function mayMean(vague: Token, exact: Token): boolean {
  if (isRatio(vague) && isPercentage(exact)) {
    return sameToken({ ...vague, quantity: { amount: percentOf(vague) } }, exact);
  }
  const [, hour, rest] = /^(1[0-2]|[1-9])(:.*)/.exec(vague.text) ?? [];
  return rest !== undefined && exact.key === `${(Number(hour) + 12) % 24}${rest}`;
}

const percentOf = ({ quantity }: Token) => Number(((quantity?.amount ?? 0) * 100).toPrecision(15));

/** "512 Mb" of memory is usually meant as bytes, and "100 mb/s" as either. */
function mayBeMiscased(bits: Token, bytes: Token, allTokens: Token[]): boolean {
  const { amount = 0, unit } = bits.quantity ?? {};
  if (!unit?.name.endsWith('bit') || !/[MGT]bit$/.test(bits.text)) return false;
  const isRate = allTokens.some(({ key }) => key === 'second');
  const asBytes = { amount, unit: unitNamed(unit.name.replace('bit', 'byte')) };
  return (
    (!isRate || /[mgt]b$/.test(bytes.text)) && sameToken({ ...bits, quantity: asBytes }, bytes)
  );
}

/**
 * Whether two names in one slot are rival values of an attribute. As subjects they are not:
 * what holds for `max_connections` says nothing against `max_wal_senders`.
 */
export function namesClash(
  inClaim: Token,
  inSource: Token,
  statement: Token[],
  source: Source,
): boolean {
  const content = statement.filter(isContent);
  const at = content.indexOf(inClaim);
  const next = content[at + 1]?.clause === inClaim.clause ? content[at + 1] : undefined;
  const all = [...statement, ...source.tokens];
  if (
    at === 0 ||
    content[at - 1]?.clause !== inClaim.clause ||
    inClaim.lead === 'of' ||
    next?.lead === 'be'
  )
    return false;
  if (all.some(isOpenEnded) || source.tokens.some((token) => sameToken(token, inClaim)))
    return false;
  // One may be short for the other, as Postgres is for PostgreSQL, or be spelled another way.
  const [a = '', b = ''] = [inClaim, inSource].map(({ text }) =>
    text.toLowerCase().replace(/[^\p{L}\d]/gu, ''),
  );
  if (a.includes(b) || b.includes(a)) return false;
  // A list has room for more.
  if (
    source.tokens.some(
      (token) =>
        token.clause === inSource.clause + 1 && token.part === inSource.part && isCodeName(token),
    )
  ) {
    return false;
  }
  if (inClaim.kind === 'identifier' && inSource.kind === 'identifier') return true;
  const isValue = !next && (inClaim.lead === 'be' || inClaim.lead === 'to');
  return (
    isValue &&
    (isCodeName(inClaim) && isCodeName(inSource)
      ? true
      : (isCodeName(inClaim) || isCodeName(inSource)) && all.some(isDefault))
  );
}

/** Gives bare numbers the unit that their header or sentence names: "Timeout (seconds): 60". */
export function withImpliedUnits(source: Source): Source {
  const tokens = source.tokens.map((token) => {
    if (!token.quantity || token.quantity.unit) return token;
    const named = source.tokens.findLast(
      (other, at) =>
        other.clause === token.clause &&
        isUnit(other) &&
        source.tokens[at - 1]?.key !== 'per' &&
        at < source.tokens.indexOf(token),
    );
    const implied = named && (named.inBrackets || named.lead === 'in');
    return implied
      ? { ...token, quantity: { ...token.quantity, unit: unitNamed(named.key) } }
      : token;
  });
  return { ...source, tokens };
}
