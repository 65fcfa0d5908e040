import { readFileSync } from 'node:fs';
import { smallManual } from '../../../../test/support/small-manual.js';
import { TERM_FEATURE_NAMES } from '../query/term-weights.js';
import { SIGNAL_NAMES } from './confidence.js';
import { FEATURE_NAMES } from './features.js';
import { packEvidence } from './pack-evidence.js';
import { rank } from './rank.js';

const manual = smallManual({
  'leases.md': '# Leases\n\nA worker lease lasts 15 seconds.',
  'pools.md': '# Pools\n\nA worker lease is taken from the pool.',
});

it('has a trained number for every feature, and nothing else, in its weights', () => {
  const file: unknown = JSON.parse(readFileSync(new URL('weights.json', import.meta.url), 'utf8'));
  const numbers = (names: string[]) =>
    Object.fromEntries(names.map((name) => [name, expect.any(Number)]));
  expect(file).toEqual({
    terms: numbers(TERM_FEATURE_NAMES),
    ranker: numbers(FEATURE_NAMES),
    confidence: numbers(SIGNAL_NAMES),
    threshold: expect.any(Number),
  });
});

it('never offers a unit whose probability is 0', async () => {
  const ranking = rank('worker lease', (await manual).index);
  const units = ranking.units.map((unit, at) => ({ ...unit, probability: Number(at === 0) }));
  expect(packEvidence(ranking, 6).units).toHaveLength(2);
  expect(packEvidence({ ...ranking, units }, 6).units).toEqual([units[0]]);
});

it.each([
  'lease '.repeat(300),
  Array.from({ length: 300 }, (_, at) => `lease${at} worker`).join(' '),
  '😀',
  '-',
])('gives a confidence from 0 to 1 for odd question %#', async (question) => {
  const { confidence } = rank(question, (await manual).index);
  expect(confidence).toBeGreaterThanOrEqual(0);
  expect(confidence).toBeLessThanOrEqual(1);
});
