import { judge, readStatement } from '../../../common/statements/index.js';
import { readPlace, wholeSentences, type Place } from '../../planners/index.js';
import type { Evidence } from '../../retrieval/index.js';
import { findFaults } from './find-faults.js';

/**
 * Whether the cited text bears a verdict out. A model may judge a paraphrase that `judge` cannot,
 * but support still needs agreement, and a contradiction a real difference on the same subject.
 */
export function bearsOut(
  verdict: 'supported' | 'contradicted',
  statement: string,
  cited: Place[],
  evidence: Evidence,
): boolean {
  const tokens = readStatement(statement);
  const sentences = cited.map(wholeSentences);
  const findings = sentences
    .map((place) => judge(tokens, readPlace(place))?.verdict)
    .filter(Boolean);
  if (findings.length > 0) return findings.includes(verdict);

  const faults = findFaults(tokens, sentences, evidence, []);
  if (verdict === 'supported') return faults.length === 0;
  return faults.length > 0 && faults.every((kind) => kind === 'number' || kind === 'negation');
}
