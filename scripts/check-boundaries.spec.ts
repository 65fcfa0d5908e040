import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const inRepository = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Checks `files` as the source folder, against the real migrations and a further one if given. */
function check(files: Record<string, string>, migration = '') {
  const root = mkdtempSync(join(tmpdir(), 'footnote-test-'));
  const [source, migrations] = [join(root, 'src'), join(root, 'migrations')];
  mkdirSync(source);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(source, name)), { recursive: true });
    writeFileSync(join(source, name), text);
  }
  cpSync(inRepository('migrations'), migrations, { recursive: true });
  writeFileSync(join(migrations, '9999999999999-last.ts'), migration);
  const script = inRepository('scripts/check-boundaries.js');
  const { status, stdout } = spawnSync(process.execPath, [script, source, migrations], {
    encoding: 'utf8',
  });
  rmSync(root, { recursive: true });
  return { status, lines: stdout.trim().split('\n') };
}

it('passes imports that keep to the layers, and SQL that keeps to its own tables', () => {
  const outcome = check({
    'modules/tasks/api/a.ts': `import '../../auth/index.js'; import '../b.js'; import 'pg';`,
    'cli/commands/c.ts': `import '../../modules/vault/pure.js';`,
    'modules/tasks/b.ts': 'sql`SELECT FROM tasks t, runs WHERE id IN ${QUOTED} FOR UPDATE OF t`',
    'modules/vault/a.ts': 'sql`SELECT batch, count(*) AS tasks, sources FROM vault_receipts`',
    'modules/vault/b.ts': 'sql`WITH runs AS (SELECT 1) SELECT FROM runs ORDER BY 1, tasks`',
    'modules/vault/c.ts': `// SELECT FROM tasks\nconst text = 'It comes from tasks, notes and runs.';`,
  });
  expect(outcome).toEqual({
    status: 0,
    lines: ['The imports and SQL of 6 files keep to their boundaries.'],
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
      'modules/auth/a.ts: tasks (Answering) comes after auth (Platform) (../tasks/index.js)',
      'modules/auth/b.ts: a module imports neither the app nor the CLI (../../app/app.module.js)',
      'modules/extra/a.ts: extra has no place in the layers',
      'modules/tasks/a.ts: import auth through its index.js (../auth/principal.js)',
      'modules/tasks/b.ts: forwardRef hides a cycle',
    ],
  });
});

it("fails on each way of naming another module's table", () => {
  const ways = [
    'sql`SELECT FROM tasks`',
    'sql`SELECT FROM ${mine} m\n  LEFT JOIN\n  public."tasks" t ON true`',
    'sql`SELECT FROM (SELECT a, b FROM widgets WHERE true) w, tasks WHERE ${condition}`',
    'sql`INSERT INTO tasks (id) VALUES (${id})`',
    'sql`UPDATE tasks SET version = 1`',
    'sql`DELETE FROM widgets USING tasks`',
    'sql`SELECT FROM json_populate_recordset(NULL::tasks, ${rows})`',
    'const fragment = sql`tasks WHERE id = ${id}`',
    `query('TRUNCATE widgets, tasks')`,
    `query("SELECT to_regclass('tasks')")`,
    'Raw((column) => `${column} IN (SELECT id FROM tasks)`)',
    `insertInto('tasks', rows)`,
    `raw('tasks')`,
    `@Entity('tasks') class Copy {}`,
  ];
  const files = ways.map((way, at) => [`modules/widgets/${at + 10}.ts`, way]);
  expect(check(Object.fromEntries(files))).toEqual({
    status: 1,
    lines: files.map(
      ([file]) => `${file}: tasks belongs to tasks, so use what that module exports`,
    ),
  });
});

it('holds the app, the command line and common code to the same rule, and covers functions', () => {
  const outcome = check({
    'app/a.ts': 'sql`SELECT FROM api_keys`',
    'cli/a.ts': 'sql`SELECT delete_index_segments()`',
    'common/a.ts': 'sql`SELECT FROM scan_cursors, outbox`',
  });
  expect(outcome.lines).toEqual([
    'app/a.ts: api_keys belongs to auth, so use what that module exports',
    'cli/a.ts: delete_index_segments belongs to retrieval, so use what that module exports',
    'common/a.ts: outbox belongs to outbox, so use what that module exports',
  ]);
});

it('fails when the migrations and the list of owners disagree', () => {
  const migration = `
    up() { query('CREATE VIEW busy AS SELECT 1; DROP TABLE inbox; ALTER TABLE notes RENAME TO memos'); }
    down() { query('DROP VIEW busy'); }`;
  expect(check({}, migration)).toEqual({
    status: 1,
    lines: [
      'busy needs one owner, and has 0',
      'memos needs one owner, and has 0',
      'no migration creates inbox',
      'no migration creates notes',
    ].map((fault) => `scripts/boundaries/table-owners.js: ${fault}`),
  });
});
