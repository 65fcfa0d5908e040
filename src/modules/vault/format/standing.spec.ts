import type { Provenance } from './manifest.js';
import type { Notice } from './notices.js';
import { type Standing, standingOf } from './standing.js';

const NOW = new Date('2030-01-01T00:00:00Z');
const DOCUMENT = { scope: 'handbook', documentId: 'pay.md' };

const artifact = (until: string | null = null) =>
  ({
    resource: { id: 'task-1' },
    members: [{ name: 'report.json' }, { ...DOCUMENT, generation: 1 }],
    retention: { until },
  }) as Provenance;
const notice = (fields: Partial<Notice>) =>
  ({ taskId: null, scope: null, documentId: null, erasures: null, ...fields }) as Notice;
const tombstones = [notice({ taskId: 'task-1' })];

it.each<[string, Partial<Notice>, Standing]>([
  ['its task', { taskId: 'task-1' }, 'deleted'],
  ['another task', { taskId: 'task-2' }, 'readable'],
  ['a document that it quotes', { ...DOCUMENT, erasures: 2 }, 'deleted'],
  ['that document before it was reinstated', { ...DOCUMENT, erasures: 1 }, 'readable'],
  ['nothing that this release knows', {}, 'readable'],
  ['a namesake in another scope', { ...DOCUMENT, scope: 'wiki', erasures: 2 }, 'readable'],
])('judges an artifact by a tombstone for %s', (_, fields, standing) => {
  expect(standingOf(artifact(), { tombstones: [notice(fields)], holds: [] }, NOW)).toBe(standing);
});

it.each<[string, Partial<Notice>, Standing]>([
  ['its project', {}, 'held'],
  ['its task', { taskId: 'task-1' }, 'held'],
  ['a scope that it quotes', { scope: 'handbook' }, 'held'],
  ['a document that it quotes', DOCUMENT, 'held'],
  ['another document', { ...DOCUMENT, documentId: 'leave.md' }, 'deleted'],
])('judges a withdrawn artifact by a hold on %s', (_, fields, standing) => {
  expect(standingOf(artifact(), { tombstones, holds: [notice(fields)] }, NOW)).toBe(standing);
});

it('keeps a withdrawn artifact until its retention ends', () => {
  const until = (time: string) => standingOf(artifact(time), { tombstones, holds: [] }, NOW);
  expect(until('2030-01-01T00:00:00.001Z')).toBe('retained');
  expect(until('2030-01-01T00:00:00.000Z')).toBe('deleted');
});
