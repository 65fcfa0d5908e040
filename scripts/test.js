// npm test [-- JEST ARGUMENTS] runs the unit and end-to-end suites; --full runs the slow ones.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fail, prepareCheckout, ROOT } from './checkout.js';

const args = process.argv.slice(2);
const projects = args.includes('--full') ? ['full'] : ['unit', 'e2e'];

prepareCheckout();
const { installMissingServers } = await import('../dist/src/common/local-servers/index.js');
await installMissingServers(['postgres', 'redis']).catch((error) => fail(error.message));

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
