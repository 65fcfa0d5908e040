import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { accepted, Deployment, eventually } from '../support/index.js';
import { readVault } from '../support/vault-reader.js';
import {
  type Answer,
  answerFrom,
  filesUnder,
  flipLastBit,
  PAGES,
  receiptOf,
  vaultCommand,
} from '../support/vault.js';

let site: Deployment;
beforeEach(async () => {
  site = await Deployment.create();
});
afterEach(() => site.stop());

const folder = () =>
  site.env.FOOTNOTE_VAULT_URL
    ? fileURLToPath(site.env.FOOTNOTE_VAULT_URL)
    : join(site.dataDir, 'vault');
const keyFile = () => join(site.dataDir, 'vault-key');
const fileAt = (path: RegExp) => String(filesUnder(folder()).find((file) => path.test(file)));
const stored = ({ taskId }: Answer) =>
  readVault(folder(), readFileSync(keyFile(), 'utf8').trim()).find((it) => it.taskId === taskId);
const get = async (path: string) => accepted(await site.api.get(path));
const post = async (path: string, body = {}) => accepted(await site.api.post(path, body));
const scan = async (name: string) =>
  (await post('/v1/reconciliation/passes', { scans: [name] })).scans[0];
const hold = (target: object) => post('/v1/vault/holds', { ...target, reason: 'Litigation' });
const withdraw = ({ taskId }: Answer) => post('/v1/vault/tombstones', { taskId, reason: 'Wrong' });
const doctor = async () => (await site.cli(['doctor'])).stdout;
const noticesWritten = (count: number) =>
  eventually(
    async () =>
      (await site.sql('SELECT FROM vault_notices WHERE written_at IS NOT NULL')).length === count,
  );

async function archived(page: keyof typeof PAGES, scope: string): Promise<Answer> {
  const report = await answerFrom(site.api, page, scope);
  await receiptOf(site, report);
  return report;
}

async function loseDatabase(): Promise<void> {
  await site.process.kill();
  await Promise.all([site.database.reset(), site.redis.flush()]);
}

function moveToEmptyPlace(): void {
  site.env.FOOTNOTE_VAULT_URL = pathToFileURL(site.folder()).href;
}

async function replaceVault(...vaultIds: string[]): Promise<string> {
  await site.process.kill();
  moveToEmptyPlace();
  const flags = vaultIds.flatMap((vaultId) => ['--replaces', vaultId]);
  return (await vaultCommand(site, ['init', ...flags])).vaultId;
}

describe('replacing the vault', () => {
  it('takes a backup from two vaults ago, and applies what was erased and held since', async () => {
    await site.spawn();
    const erased = await archived('quotas.md', 'first');
    const { vaultId: first } = await get('/v1/vault');
    const backup = await site.database.dump();
    const second = await replaceVault(first);
    await site.spawn();
    await post('/v1/corpora/first/documents/quotas.md/erasure');
    const { holdId } = await hold({ scope: 'first' });
    await noticesWritten(2);

    await replaceVault(second);
    await expect(site.spawn()).rejects.toThrow(`--replaces ${first} --replaces ${second}`);
    await replaceVault(first, second);
    await site.spawn();
    await site.process.kill();
    await site.database.reset(backup);
    await site.spawn();

    expect((await site.api.get(erased.reportUrl)).status).toBe(410);
    expect((await get('/v1/vault/holds')).items).toMatchObject([{ holdId, releasedAt: null }]);

    await replaceVault();
    const refusal = await site.spawn().catch(String);
    expect(refusal).toMatch(/holds vault-\w+/);
    expect(refusal).not.toContain('vault init');
  });

  it('copies what a hold keeps, and lists the reports that only the old vault has', async () => {
    await site.spawn();
    const [removed, purged] = [await archived('leases.md', 'a'), await archived('leases.md', 'b')];
    const held = [await archived('backups.md', 'c'), await archived('quotas.md', 'd')] as const;
    await withdraw(purged);
    await scan('vault-notices');
    await site.sql('DELETE FROM tasks WHERE id = ANY($1)', [[removed.taskId, purged.taskId]]);
    const { holdId } = await hold({});
    await withdraw(held[0]);
    await post('/v1/corpora/d/documents/quotas.md/erasure');
    await noticesWritten(4);
    await replaceVault((await get('/v1/vault')).vaultId);
    await site.spawn({ role: 'api' });

    expect(await get('/v1/vault/coverage')).toMatchObject({ lost: 3, withdrawn: 1 });
    expect(await vaultCommand(site, ['backfill'], 4)).toEqual({
      staged: 2,
      skipped: [{ taskId: removed.taskId, detail: expect.stringContaining('no longer') }],
    });
    expect(await get('/v1/vault/coverage')).toMatchObject({ lost: 1, withdrawn: 3 });
    expect(held.map(stored)).toMatchObject([
      { withdrawn: true, report: held[0].bytes.toString(), sources: [PAGES['backups.md']] },
      { withdrawn: true, report: held[1].bytes.toString(), sources: [PAGES['quotas.md']] },
    ]);

    accepted(await site.api.delete(`/v1/vault/holds/${holdId}`));
    await scan('vault-notices');
    for (const report of held) {
      expect(stored(report)).toMatchObject({ report: undefined, sources: [undefined] });
    }
  });
});

describe('rotating the master key', () => {
  beforeEach(() => vaultCommand(site, ['init']));

  it('keeps the key of a vault that has moved, when the copy left behind is rotated', async () => {
    const [leftover, moved] = [folder(), site.folder()];
    const { vaultId } = await vaultCommand(site, ['init']);
    cpSync(leftover, moved, { recursive: true });
    const { location, formerKeyFile } = await vaultCommand(site, ['rotate-key']);
    expect(location).toBe(leftover);

    site.env.FOOTNOTE_VAULT_URL = pathToFileURL(moved).href;
    expect((await site.cli(['vault', 'scrub'])).stderr).toContain(formerKeyFile);
    cpSync(formerKeyFile, keyFile());
    expect(await vaultCommand(site, ['rotate-key'])).toMatchObject({ vaultId, location: moved });
  });

  it('refuses while another rotation is under way', async () => {
    const key = readFileSync(keyFile());
    writeFileSync(`${keyFile()}.new`, "the other rotation's key");
    expect((await site.cli(['vault', 'rotate-key'])).stderr).toContain('Another rotation');
    expect(readFileSync(keyFile())).toEqual(key);
    expect(readFileSync(`${keyFile()}.new`, 'utf8')).toBe("the other rotation's key");
  });
});

describe('a damaged key', () => {
  it.each([
    ['a project', /projects\/\w+\/key$/],
    ['the root', /keys\/\w+$/],
  ])('of %s is written again before retention removes a task', async (_, path) => {
    await site.spawn({ role: 'api', env: { FOOTNOTE_TASK_RETENTION_DAYS: '0.000000001' } });
    const worker = await site.spawn({ role: 'worker' });
    const report = await archived('leases.md', 'docs');
    await worker.kill();
    await scan('vault-notices');
    const file = fileAt(path);
    flipLastBit(file);

    expect((await scan('old-tasks')).findings).toMatchObject([
      { resource: file.slice(folder().length + 1), outcome: 'escalated' },
      { outcome: 'pruned' },
    ]);
    expect(stored(report).report).toBe(report.bytes.toString());
    rmSync(file);
    expect((await scan('vault-scrub')).findings).toMatchObject([{ outcome: 'escalated' }]);
    expect(stored(report).report).toBe(report.bytes.toString());
  });
});

describe('a damaged notice, once the database is lost', () => {
  it('lets reports be read if it is a hold, and nothing be purged', async () => {
    await site.spawn();
    const [kept, held] = [await archived('leases.md', 'a'), await archived('quotas.md', 'b')];
    await withdraw(await archived('backups.md', 'c'));
    await scan('vault-notices');
    await hold({ scope: 'b' });
    await withdraw(held);
    await noticesWritten(3);
    await loseDatabase();
    const damaged = fileAt(/\/holds\//);
    flipLastBit(damaged);

    expect(await vaultCommand(site, ['inventory'])).toMatchObject([{ taskId: kept.taskId }]);
    expect(await vaultCommand(site, ['export', site.folder()])).toEqual({ exported: 1 });
    expect(await vaultCommand(site, ['scrub'], 4)).toMatchObject({
      verified: 2,
      damage: [{ path: damaged.slice(folder().length + 1) }],
    });
    await site.spawn();
    expect(await doctor()).toContain(damaged.slice(-32));
    expect((await scan('vault-notices')).succeeded).toBe(true);
    expect(stored(held).report).toBe(held.bytes.toString());

    const { items } = await get('/v1/vault/holds');
    expect(items).toMatchObject([{ scope: null, reason: expect.stringContaining('damaged') }]);
    accepted(await site.api.delete(`/v1/vault/holds/${items[0].holdId}`));
    await scan('vault-notices');
    expect(stored(held).report).toBeUndefined();
  });

  it('stops reading if it is a tombstone, and gives the way out', async () => {
    await site.spawn();
    const kept = await archived('leases.md', 'a');
    await withdraw(await archived('quotas.md', 'b'));
    await scan('vault-notices');
    await loseDatabase();
    const damaged = fileAt(/\/tombstones\//);
    flipLastBit(damaged);

    const wayOut = /tombstones\/\w+ is corrupt.*move it out of the vault.*readable again/;
    await expect(site.spawn()).rejects.toThrow(wayOut);
    expect((await site.cli(['vault', 'inventory'])).stderr).toMatch(wayOut);
    expect((await site.cli(['vault', 'scrub'])).stdout).toMatch(wayOut);
    expect((await doctor()).replace(/\s+/g, ' ')).toMatch(wayOut);

    rmSync(damaged);
    await site.spawn();
    await vaultCommand(site, ['recover', '--yes'], 4);
    expect((await get('/v1/recovered-reports')).items).toMatchObject([{ taskId: kept.taskId }]);
  });
});

it('shows a vault that reads, but takes no writes, as faulty', async () => {
  await site.spawn();
  await archived('leases.md', 'a');
  const fault = async () => (await get('/v1/vault')).fault;
  const block = (path: string) => {
    rmSync(path, { recursive: true });
    writeFileSync(path, '');
    return () => rmSync(path);
  };

  let unblock = block(join(folder(), 'tmp'));
  expect((await vaultCommand(site, ['status'], 4)).fault).toContain('ENOTDIR');
  expect(await doctor()).toContain('ENOTDIR');
  unblock();
  expect(await fault()).toBeNull();

  // Only the publisher meets this one, as it would a disk with room for a probe and no report.
  const [project = ''] = readdirSync(join(folder(), 'projects'));
  unblock = block(join(folder(), 'projects', project, 'packs'));
  const report = await answerFrom(site.api, 'quotas.md', 'b');
  expect((await site.cli(['vault', 'backfill'])).stderr).toContain('ENOTDIR');
  unblock();
  await receiptOf(site, report);
  expect(await fault()).toBeNull();

  flipLastBit(fileAt(/projects\/\w+\/key$/));
  await site.process.kill();
  await site.spawn();
  expect(await fault()).toMatch(/key is corrupt/);
});

it('refuses a misspelt target, and holds one that only the vault still knows', async () => {
  await site.spawn();
  const acme = await site.keyFor({ project: 'acme', roles: ['admin'] });
  await receiptOf(site, await answerFrom(acme, 'quotas.md', 'docs'));
  const outcomes = () =>
    Promise.all(
      [
        { scope: 'dosc' },
        { scope: 'docs', documentId: 'qoutas.md' },
        { projectId: 'acne' },
        { scope: 'docs' },
        { scope: 'docs', documentId: 'quotas.md' },
        {},
      ].map(async (target) => {
        const input = { projectId: 'acme', ...target, reason: 'Litigation' };
        const { status, body } = await site.api.post('/v1/vault/holds', input);
        return body.code ?? status;
      }),
    );
  const expected = ['SCOPE_NOT_FOUND', 'DOCUMENT_NOT_FOUND', 'PROJECT_NOT_FOUND', 201, 201, 201];

  expect(await outcomes()).toEqual(expected);
  await loseDatabase();
  await site.spawn();
  expect(await outcomes()).toEqual(expected);

  expect(await site.cli(['vault', 'scrub', '--project', 'acne'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing of a project "acne"'),
  });
});
