import { findDisagreements, judge, readStatement } from '../../../common/statements/index.js';
import { readPlace, wholeSentences, type Place } from '../../planners/index.js';

/**
 * Whether the cited text bears a verdict out. A model may judge a paraphrase that `judge` cannot,
 * but support still needs agreement, and a contradiction a real difference on the same subject.
 */
export function bearsOut(
  verdict: 'supported' | 'contradicted',
  statement: string,
  cited: Place[],
): boolean {
  const tokens = readStatement(statement);
  const sources = cited.map(wholeSentences).map(readPlace);
  const findings = sources.map((source) => judge(tokens, source)?.verdict).filter(Boolean);
  if (findings.length > 0) return findings.includes(verdict);

  const faults = findDisagreements(tokens, sources, []).map(({ kind }) => kind);
  if (verdict === 'supported') return faults.length === 0;
  return faults.length > 0 && faults.every((kind) => kind === 'number' || kind === 'negation');
}
