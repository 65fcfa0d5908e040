import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, type Api, Deployment, installRelease } from '../support/index.js';
import { Scope } from '../support/scope.js';
import { flipLastBit, vaultCommand } from '../support/vault.js';
import { createWidget, visitorOf } from '../support/visitors.js';

// No worker runs, so whatever reaches the vault was written by the API process.

let site: Deployment;
let scope: Scope;
let backup: string;
let readers: Record<'hr' | 'sales', Api>;
let revoked: Api & { keyId: string };
let signedOut: Api;
let visitor: Api;
let spentLink: { token: string };
let badRelease: string;
let nextRelease: string;
let leakedKey: string;
let currentKey: string;

const DIARY = 'Ada keeps a pangolin in room twelve, and feeds it forty ants each morning.';
const named = (name: string) => new Scope(site.api, name);
const json = async (...args: string[]) => JSON.parse((await site.cli([...args, '--json'])).stdout);
const setList = async (documentId: string, acl: string[]) =>
  accepted(await site.api.put(`${scope.pathOf(documentId)}/access-list`, { acl }));
const jwks = async () => accepted(await site.api.get('/.well-known/jwks.json')).keys;

async function restoreBackup(): Promise<void> {
  await Promise.all([site.database.reset(), site.redis.flush()]);
  expect(await site.cli(['restore', backup])).toMatchObject({ code: 0 });
}

beforeAll(async () => {
  site = await Deployment.start({
    role: 'api',
    env: {
      FOOTNOTE_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.0/8',
      FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.0/8',
    },
  });
  scope = new Scope(site.api);
  backup = join(site.scratch, 'footnote.dump');
  readers = {
    hr: await site.keyFor({ groups: ['hr'] }),
    sales: await site.keyFor({ groups: ['sales'] }),
  };
  revoked = await site.keyFor();
  for (const name of ['narrowed.md', 'reopened.md', 'erased.md']) await scope.put(name, name);
  for (const name of ['moved.md', 'redacted.md']) await scope.put(name, name, { acl: 'sales' });
  const hook = { url: 'http://127.0.0.1:9/', eventTypes: ['task.failed'] };
  const { webhookId } = accepted(await site.api.post('/v1/webhooks', hook));
  await site.sql(
    `INSERT INTO notes (id, project_id, task_id, scopes, text, documents)
     VALUES ('note-1', 'default', 'task-1', '{}', 'planted', '[]')`,
  );
  badRelease = (await installRelease(site, { bundle: { maxAttempts: 2 } })).releaseId;
  const newLink = async () => ({ token: accepted(await site.api.post('/v1/sign-in-links')).token });
  signedOut = site.api.as(accepted(await site.api.post('/v1/sessions', await newLink())).token);
  spentLink = await newLink();
  const { widgetId } = await createWidget(site.api, { scopes: [scope.name] });
  visitor = await visitorOf(site.api, widgetId);
  const addSource = async (name: string) =>
    accepted(
      await site.api.post('/v1/sources', { scope: 'sites', url: `http://127.0.0.1:9/${name}/` }),
    );
  const [removed, edited] = [await addSource('removed'), await addSource('edited')];
  leakedKey = (await jwks())[0].kid;
  for (const name of ['deleted', 'undeleted', 'rolled-back'])
    await named(name).put('a.md', 'Right.');
  const { corpusVersion } = accepted(await site.api.get('/v1/corpora/rolled-back'));
  for (const name of ['a.md', 'b.md']) await named('rolled-back').put(name, `Wrong in ${name}.`);
  await json('backup', backup);

  const restore = async (name: string, version: string) =>
    accepted(await site.api.post(`/v1/corpora/${name}/versions/${version}/restoration`));
  await restore('rolled-back', corpusVersion);
  const undeleted = accepted(await site.api.get('/v1/corpora/undeleted'));
  for (const name of ['deleted', 'undeleted']) accepted(await site.api.delete(named(name).path));
  await restore('undeleted', undeleted.corpusVersion);
  await named('diaries').put('ada.md', DIARY);
  await named('diaries').erase('ada.md');
  await named('diaries').put('other.md', 'Lunch is at one.');

  accepted(await site.api.delete(`/v1/api-keys/${revoked.keyId}`));
  accepted(await site.api.delete(`/v1/widgets/${widgetId}`));
  accepted(await signedOut.delete('/v1/sessions/current'));
  accepted(await site.api.post('/v1/sessions', spentLink));
  await setList('narrowed.md', ['hr']);
  await setList('moved.md', ['hr']);
  await setList('reopened.md', ['hr']);
  await setList('reopened.md', []);
  await scope.put('redacted.md', 'Nothing to hide now.');
  await setList('redacted.md', []);
  await new Scope(site.api, 'newer').put('pay.md', 'Pay rises in May.', { acl: 'hr' });
  await new Scope(site.api, 'staff').put('a.md', 'Bonuses come in May.');
  accepted(
    await site.api.post('/v1/corpora/staff/versions', {
      folder: { name: 'docs', acl: ['hr'], exclude: ['drafts'] },
    }),
  );
  accepted(await site.api.delete(`/v1/sources/${removed.sourceId}`));
  await json('source', 'edit', edited.sourceId, '--exclude', 'drafts/');
  accepted(await site.api.delete(`/v1/webhooks/${webhookId}`));
  accepted(await site.api.delete('/v1/notes/note-1'));
  nextRelease = (await installRelease(site, { bundle: { maxAttempts: 4 } })).releaseId;
  accepted(await site.api.post(`/v1/releases/${badRelease}/rollback`));
  await site.process.kill();

  currentKey = (await json('signing-key', 'rotate')).keyId;
  await json('signing-key', 'revoke', leakedKey);
  await restoreBackup();
  await site.spawn({ role: 'api' });
});
afterAll(() => site.stop());

describe('a backup from before', () => {
  it('does not revive a revoked key', async () => {
    expect((await revoked.get('/v1/caller')).status).toBe(401);
    expect((await readers.hr.get('/v1/caller')).status).toBe(200);
  });

  it("does not revive a deleted widget, or its visitors' tokens", async () => {
    expect(accepted(await site.api.get('/v1/widgets')).items).toEqual([]);
    expect((await visitor.get('/v1/caller')).status).toBe(401);
  });

  it('does not revive a session that has ended, or a sign-in link that was used', async () => {
    expect((await signedOut.get('/v1/caller')).status).toBe(401);
    expect((await site.api.post('/v1/sessions', spentLink)).status).toBe(401);
  });

  it('has the lists that new documents take today', async () => {
    expect(accepted(await site.api.get('/v1/corpora/staff/manifest'))).toMatchObject({
      defaultAcl: ['hr'],
      folders: [{ name: 'docs', acl: ['hr'], exclude: ['drafts'] }],
    });
  });

  it('has the access lists of today, but opens no old text by a list that was meant for the new', async () => {
    expect({
      hr: await scope.as(readers.hr).documentIds(),
      sales: await scope.as(readers.sales).documentIds(),
    }).toEqual({
      hr: ['erased.md', 'moved.md', 'narrowed.md', 'reopened.md'],
      sales: ['erased.md', 'redacted.md', 'reopened.md'],
    });
  });

  it('keeps the list of a document that it never had, for when that is uploaded again', async () => {
    const newer = new Scope(site.api, 'newer');
    expect((await site.api.get(newer.path)).status).toBe(404);
    await newer.put('pay.md', 'Pay rises in May.');
    expect(await newer.as(readers.sales).documentIds()).toEqual([]);
    expect(await newer.as(readers.hr).documentIds()).toEqual(['pay.md']);
  });

  it('keeps a scope deleted, unless that was undone', async () => {
    expect((await site.api.get(named('deleted').path)).status).toBe(404);
    expect(await named('undeleted').documentIds()).toEqual(['a.md']);
  });

  it('does not serve the documents that a restoration took back', async () => {
    const rolledBack = named('rolled-back');
    const [{ documentVersion }, ...others] = await rolledBack.list('documents');
    const { body } = await site.api.get(`${rolledBack.pathOf('a.md')}/versions/${documentVersion}`);
    expect([body, others]).toEqual(['Right.', []]);
  });

  it('keeps out an erased file that it never had, under any name', async () => {
    for (const text of [DIARY, DIARY.replace('forty', 'fifty')]) {
      await expect(named('diaries').put('copy.md', text)).rejects.toThrow('DOCUMENT_ERASED');
    }
  });

  it('serves the release that took over from one that was rolled back', async () => {
    expect(accepted(await site.api.get('/v1/releases/active'))).toMatchObject({
      releaseId: nextRelease,
      bundle: { maxAttempts: 4 },
    });
    expect(accepted(await site.api.get(`/v1/releases/${badRelease}`)).status).toBe('withdrawn');
  });

  it('publishes the current signing key, and not the revoked one', async () => {
    expect((await jwks()).map(({ kid }) => kid)).toEqual([currentKey]);
  });

  it('does not bring back a removed source, or sync one with settings that were edited since', async () => {
    expect(accepted(await site.api.get('/v1/sources')).items).toMatchObject([
      { url: 'http://127.0.0.1:9/edited/', paused: true, activeSync: null },
    ]);
  });

  it('does not bring back a deleted webhook or note', async () => {
    expect(accepted(await site.api.get('/v1/webhooks')).items).toEqual([]);
    expect(accepted(await site.api.get('/v1/notes')).items).toEqual([]);
  });

  it('loses what was erased, or revoked in an outage of the vault, just before the process stopped', async () => {
    const vault = join(site.dataDir, 'vault');
    const { keyId } = accepted(await site.api.get('/v1/api-keys')).items[0];
    renameSync(vault, `${vault}.away`);
    accepted(await site.api.delete(`/v1/api-keys/${keyId}`));
    renameSync(`${vault}.away`, vault);
    await scope.erase('erased.md');
    expect(await site.process.stop()).toBe(0);

    await restoreBackup();
    await site.spawn({ role: 'api' });

    expect((await readers.hr.get('/v1/caller')).status).toBe(401);
    expect(await scope.documentIds()).not.toContain('erased.md');
  });

  it('does not start while a revocation is damaged, which a database that knows it writes again', async () => {
    const folder = join(site.dataDir, 'vault/revocations');
    const [damaged = '', lost = ''] = readdirSync(folder);
    flipLastBit(join(folder, damaged));
    rmSync(join(folder, lost));
    expect((await vaultCommand(site, ['scrub'], 4)).damage).toMatchObject([
      { path: `revocations/${damaged}`, damage: 'corrupt' },
    ]);
    await site.sql(`UPDATE revocations SET written_at = '2020-01-01'`);
    await site.cli(['reconcile', 'vault-scrub']);
    expect(await vaultCommand(site, ['scrub'])).toMatchObject({ damage: [] });
    expect(readdirSync(folder)).toContain(lost);

    await site.process.kill();
    flipLastBit(join(folder, String(readdirSync(folder).at(-1))));
    await restoreBackup();
    await expect(site.spawn({ role: 'api' })).rejects.toThrow(/revocations\/\S+ is corrupt/);
  });
});
