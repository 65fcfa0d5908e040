import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FoldersAndRenames1799500000001 } from '../../migrations/1799500000001-folders-and-renames.js';
import { ErasedFilesAndVersionLists1800100000001 } from '../../migrations/1800100000001-erased-files-and-version-lists.js';
import { accepted, Deployment, eventually } from '../support/index.js';
import { Scope } from '../support/scope.js';

const PAGE = `# Ada

Ada keeps a **pangolin** in room 12.

| Pet | Food |
| - | - |
| pangolin | 40 ants |
`;

let site: Deployment;

beforeAll(async () => {
  site = await Deployment.start({ ownPostgres: true });
});
afterAll(() => site.stop());

/** The files of the cluster that hold a word, its write-ahead log among them. */
function filesHolding(word: string): string[] {
  const cluster = join(site.scratch, 'servers/postgres/data');
  return readdirSync(cluster, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => readFileSync(file).includes(word));
}

it("leaves an erased page in no claim check, and in none of Postgres's files", async () => {
  const scope = new Scope(site.api);
  await scope.put('rooms.md', 'Room 12 is on the first floor.');
  await scope.put('ada.md', PAGE);
  const folder = site.folder({
    'copy.md': PAGE,
    'other.md': 'Room 12 is on the first floor, by the stairs.',
  });
  const checked = await site.cli(['check', folder, '--scope', scope.name, '--json']);
  expect(checked.stdout).toContain('pangolin');
  const questions = async (): Promise<string[]> =>
    accepted(await site.api.get('/v1/research-tasks')).items.map(({ question }) => question);
  await scope.ask('What does Ada keep in room 12?');
  await site.sql('ANALYZE');
  expect(filesHolding('pangolin')).not.toEqual([]);

  await scope.erase('ada.md');

  await eventually(async () => expect((await questions()).join()).not.toContain('pangolin'));
  expect(new Set(await questions())).toEqual(
    new Set([
      '[erased]',
      'Room 12 is on the first floor, by the stairs.',
      'What does Ada keep in room 12?',
    ]),
  );
  await eventually(async () =>
    expect(await site.sql('SELECT FROM outbox WHERE handled_at IS NULL')).toEqual([]),
  );
  accepted(await site.api.post('/v1/reconciliation/passes', { scans: ['erased-rows'] }));
  await eventually(() => expect(filesHolding('pangolin')).toEqual([]));
  expect(await scope.answer('Which floor is room 12 on?')).toBe('Room 12 is on the first floor.');
});

it('names a large table until it is rewritten, which it does once nobody is asking', async () => {
  const scope = new Scope(site.api);
  await site.sql(`
    CREATE UNLOGGED TABLE ballast WITH (fillfactor = 10) AS
    SELECT repeat('x', 700) AS text FROM generate_series(1, 8500)`);
  await scope.put('bob.md', 'Bob keeps a heron.');
  await scope.ask('What does Bob keep?');
  await scope.erase('bob.md');
  await eventually(async () => {
    expect((await scope.list('erasures'))[0].purgedAt).not.toBeNull();
    expect(await site.sql('SELECT FROM outbox WHERE handled_at IS NULL')).toEqual([]);
  });
  const pass = async () => {
    const reply = await site.api.post('/v1/reconciliation/passes', { scans: ['erased-rows'] });
    const marked = await site.sql(
      `SELECT FROM tombstones WHERE document_id = 'bob.md' AND rewritten_at IS NOT NULL`,
    );
    return [JSON.stringify(accepted(reply)).includes('ballast'), marked.length];
  };

  await eventually(async () => expect(await pass()).toEqual([true, 0]));
  await eventually(async () => expect(await pass()).toEqual([true, 0]));
  await site.sql(`UPDATE tasks SET created_at = created_at - interval '11 minutes'`);
  await eventually(async () => expect(await pass()).toEqual([false, 1]));
});

it('finds the default list, the folder and the renames of a scope from before they were kept', async () => {
  const scope = new Scope(site.api);
  const pay = (amount: string) => `Engineers at level four earn ${amount} thousand a year.`;
  const ingest = async (files: Record<string, string>, ...options: string[]) => {
    const args = ['ingest', site.folder(files), '--scope', scope.name, '--json', ...options];
    return JSON.parse((await site.cli(args)).stdout);
  };
  const options = ['--folder-name', 'old', '--acl', 'hr', '--base-url', 'https://example.com'];
  await ingest({ 'first.md': pay('seventy'), 'lunch.md': 'Lunch is at one.' }, ...options);
  await ingest({ 'second.md': pay('eighty'), 'lunch.md': 'Lunch is at one.' }, ...options);
  await ingest({ 'pay.md': pay('ninety'), 'lunch.md': 'Lunch is at one.' }, ...options);
  const migrations = [
    new FoldersAndRenames1799500000001(),
    new ErasedFilesAndVersionLists1800100000001(),
  ];
  const runner = { query: (text) => site.sql(text) };
  for (const migration of migrations.toReversed()) await migration.down(runner);
  for (const migration of migrations) await migration.up(runner);

  expect(await ingest({ 'pay.md': pay('ninety'), 'new.md': 'Bonuses come in May.' })).toMatchObject(
    {
      retired: ['lunch.md'],
      changed: [],
      restricted: ['new.md'],
    },
  );
  const { stdout } = await site.cli(['corpus', 'erase', 'pay.md', '--scope', scope.name]);
  expect(stdout).toContain('Erased pay.md, also as first.md, second.md.');
});
