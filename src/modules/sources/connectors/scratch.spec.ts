import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeAbandonedScratch } from './scratch.js';

it('removes the folder of a sync that has died, and no other', async () => {
  const parent = mkdtempSync(join(tmpdir(), 'footnote-test-'));
  for (const name of ['footnote-sync-dead', 'footnote-sync-live', 'other']) {
    mkdirSync(join(parent, name));
    if (!name.endsWith('live')) utimesSync(join(parent, name), 0, 0);
  }
  await removeAbandonedScratch(parent);
  expect(readdirSync(parent).sort()).toEqual(['footnote-sync-live', 'other']);
  rmSync(parent, { recursive: true });
});
