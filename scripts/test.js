// npm test [-- JEST ARGUMENTS] runs the unit and end-to-end suites; --full runs the slow ones.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fail, prepareCheckout, ROOT } from './checkout.js';

const SMALLEST_MODEL = 'sentence-transformers/all-MiniLM-L6-v2';

const args = process.argv.slice(2);
const projects = args.includes('--full') ? ['full'] : ['unit', 'e2e'];

prepareCheckout();
const { installMissingServers } = await import('../dist/src/cli/local-servers/index.js');
await installMissingServers(['postgres', 'redis']).catch((error) => fail(error.message));

// Once, here, so that no test of a whole suite waits for a download. With no name, it is the defaults.
const PULLS = { '': [[SMALLEST_MODEL]], '--full': [[SMALLEST_MODEL], []] };
for (const models of PULLS[args.join(' ')] ?? []) {
  const pull = spawnSync(process.execPath, ['bin/footnote.js', 'models', 'pull', ...models], {
    cwd: ROOT,
    env: { ...process.env, FOOTNOTE_MODELS: 'on', FOOTNOTE_MODEL_DIR: undefined },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  if (pull.status !== 0) console.error('The tests that need this model will fail.');
}

const jest = spawnSync(
  process.execPath,
  [
    '--experimental-vm-modules',
    '--disable-warning=ExperimentalWarning',
    join(ROOT, 'node_modules/jest/bin/jest.js'),
    ...args.filter((arg) => arg !== '--full'),
    '--selectProjects',
    ...projects,
  ],
  { cwd: ROOT, stdio: 'inherit' },
);
process.exitCode = jest.status ?? 1;
