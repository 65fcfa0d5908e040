import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, Deployment, ROOT } from '../support/index.js';
import { readVault } from '../support/vault-reader.js';
import { vaultCommand } from '../support/vault.js';

// The first release wrote this vault. If a test here fails, mend the code and leave the fixture.
const FIXTURE = join(ROOT, 'test/fixtures/release-1');
const { masterKey, artifacts } = JSON.parse(
  readFileSync(join(FIXTURE, 'vault-contents.json'), 'utf8'),
);
const readable = artifacts.filter(({ standing }) => standing === 'readable');

let site: Deployment;
beforeAll(async () => {
  site = await Deployment.create({ env: { FOOTNOTE_VAULT_KEY: masterKey } });
  cpSync(join(FIXTURE, 'vault'), join(site.dataDir, 'vault'), { recursive: true });
});
afterAll(() => site.stop());

it('lists and verifies a vault of release 1', async () => {
  expect(await vaultCommand(site, ['inventory', '--withdrawn'])).toMatchObject(
    artifacts.map(({ report, ...entry }) => entry),
  );
  expect(await vaultCommand(site, ['scrub'])).toEqual({ verified: 5, damage: [] });
});

it('recovers its reports byte for byte', async () => {
  await site.spawn();
  expect((await vaultCommand(site, ['recover', '--yes'])).preview.recoverable).toBe(4);
  for (const { projectId, taskId, sha256, report } of readable) {
    const admin = await site.keyFor({ project: projectId, roles: ['admin'] });
    expect((await admin.get(`/v1/recovered-reports/${taskId}/${sha256}`)).text).toBe(report);
    const query = `{ recoveredReport(taskId: "${taskId}", sha256: "${sha256}") { answer } }`;
    expect((await admin.graphql(query)).data.recoveredReport.answer).toBe(
      JSON.parse(report).answer,
    );
  }
  const { items } = accepted(await site.api.get('/v1/vault/holds'));
  expect(items.map(({ releasedAt }) => releasedAt === null)).toEqual([true, false]);
  expect(accepted(await site.api.get('/v1/corpora/erased/erasures')).items).toMatchObject([
    { documentId: 'quotas.md', reinstatedAt: '2026-12-26T07:28:16.523Z' },
  ]);
});

it('can be read by following the specification alone', () => {
  const reports = readVault(join(FIXTURE, 'vault'), masterKey).filter((it) => !it.withdrawn);
  expect(reports.map(({ report }) => report).sort()).toEqual(
    readable.map(({ report }) => report).sort(),
  );
});
