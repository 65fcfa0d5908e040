import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { threadPool } from './thread-pool.js';

it('loads a worker without require(), in which stopping its thread would abort the process', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'footnote-thread-'));
  const file = join(folder, 'worker.mjs');
  writeFileSync(
    file,
    `const wasRequired = new Error().stack.includes('cjs/loader');
     export default () => ({ wasRequired });`,
  );
  const pool = threadPool(pathToFileURL(file), { maxThreads: 1 });

  try {
    expect(await pool.run(null)).toEqual({ wasRequired: false });
  } finally {
    await pool.destroy();
    rmSync(folder, { recursive: true });
  }
});
