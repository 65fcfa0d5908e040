import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function check(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'footnote-test-'));
  for (const [name, source] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), source);
  }
  const script = fileURLToPath(new URL('check-boundaries.js', import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [script, root], { encoding: 'utf8' });
  rmSync(root, { recursive: true });
  return { status, lines: stdout.trim().split('\n') };
}

it('passes imports that keep to the module order', () => {
  const outcome = check({
    'modules/tasks/api/a.ts': `import '../../auth/index.js'; import '../b.js'; import 'pg';`,
    'cli/commands/c.ts': `import '../../modules/vault/pure.js';`,
  });
  expect(outcome).toEqual({
    status: 0,
    lines: ['The imports of 2 files keep to their boundaries.'],
  });
});

it('fails on each kind of breach, and names the file', () => {
  const outcome = check({
    'common/a.ts': `import type { A } from '../modules/auth/index.js';`,
    'modules/auth/a.ts': `await import('../tasks/index.js');`,
    'modules/auth/b.ts': `import '../../app/app.module.js';`,
    'modules/extra/a.ts': '',
    'modules/tasks/a.ts': `export { A } from '../auth/principal.js';`,
    'modules/tasks/b.ts': `const imports = [forwardRef(() => A)];`,
  });
  expect(outcome).toEqual({
    status: 1,
    lines: [
      'common/a.ts: common imports nothing outside itself (../modules/auth/index.js)',
      'modules/auth/a.ts: tasks comes after auth in the module order (../tasks/index.js)',
      'modules/auth/b.ts: a module imports neither the app nor the CLI (../../app/app.module.js)',
      'modules/extra/a.ts: extra has no place in the module order',
      'modules/tasks/a.ts: import auth through its index.js (../auth/principal.js)',
      'modules/tasks/b.ts: forwardRef hides a cycle',
    ],
  });
});
