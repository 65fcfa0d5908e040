import { waitMs } from '../schedule.js';
import { documentIdsOf } from './document-ids.js';
import { massRetirement } from './mass-retirement.js';
import type { Manifest, SyncPlan } from '../ingestions/sync-plan.js';

describe('a sync waits for a curator', () => {
  /** Each letter is a document whose content is that letter. */
  const holds = (own: string, retire: string, arriving = '', confirmed = '') => {
    const plan = {
      own: own.split('').map((id) => ({ documentId: id, sourceSha256: id })),
      retire: retire.split(''),
      upload: arriving.split('').map((sha256) => ({ sha256 })),
    } as SyncPlan;
    return massRetirement({ plan }, confirmed.split('')) !== null;
  };

  it('when more than half would go', () => {
    expect([holds('', ''), holds('abcd', 'ab'), holds('abcd', 'abc'), holds('a', 'a')]).toEqual([
      false,
      false,
      true,
      true,
    ]);
  });

  it('not for files that moved, though it does for files that others replace', () => {
    expect([holds('abc', 'abc', 'abc'), holds('abc', 'abc', 'xyz')]).toEqual([false, true]);
  });

  it('again, when most of the rest has gone since the confirmation', () => {
    expect([holds('abcde', 'abc', '', 'abc'), holds('abcde', 'abcde', '', 'abc')]).toEqual([
      false,
      true,
    ]);
  });
});

describe("the id of a source's file", () => {
  const idOf = (
    held: Record<string, string[]>,
    { erased = [] as string[], takeOver = false } = {},
  ) => {
    const folders = Object.entries(held).map(([name, documentIds]) => ({ name, documentIds }));
    const manifest = { folders, erased } as Manifest;
    return documentIdsOf(['a.md'], manifest, { name: 'site', folder: 'source:1', takeOver }).get(
      'a.md',
    );
  };

  it('gets a prefix only if another source has the path', () => {
    expect([idOf({}), idOf({ '/docs': ['a.md'] }), idOf({ 'source:2': ['a.md'] })]).toEqual([
      'a.md',
      'a.md',
      '@site/a.md',
    ]);
    expect(idOf({ 'source:2': ['a.md'] }, { takeOver: true })).toBe('a.md');
  });

  it('keeps its prefix, so that an erasure keeps the file out', () => {
    expect([idOf({ 'source:1': ['@site/a.md'] }), idOf({}, { erased: ['@site/a.md'] })]).toEqual([
      '@site/a.md',
      '@site/a.md',
    ]);
  });
});

it('tries a failed source again soon, and never less often than its schedule', () => {
  const minutes = (schedule: string) =>
    [0, 1, 2, 3, 400].map((failures) => Number(waitMs(schedule, failures)) / 60_000);

  expect([minutes('daily'), minutes('30m')]).toEqual([
    [1440, 5, 20, 80, 1440],
    [30, 5, 20, 30, 30],
  ]);
  expect(waitMs('manual', 1)).toBeNull();
});
