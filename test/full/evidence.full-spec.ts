import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveBundle, verifyOffline } from '../support/bundles.js';
import { Deployment, program, ROOT, run } from '../support/index.js';

const FIRST_SECRET = 'the first secret, which is long enough';

let site: Deployment;
let taskId: string;

beforeAll(async () => {
  site = await Deployment.start({ env: { FOOTNOTE_SIGNING_KEY: FIRST_SECRET } });
  await site.api.putDocument('café.md', '# Café ☕🍰\n\nThe café opens at noon on weekdays.\n');
  ({ taskId } = (await site.api.ask('When does the café open on weekdays?')).task);
});
afterAll(() => site?.stop());

async function unpacked() {
  const bundle = await saveBundle(site, taskId);
  const bag = join(bundle.folder, 'bag');
  await run(program('unzip'), ['-q', bundle.zip, '-d', bag]);
  return { ...bundle, bag, spoil: () => appendFileSync(join(bag, 'data/report.json'), ' ') };
}

describe('an evidence bundle, in other hands', () => {
  it("is a valid bag to the Library of Congress's validator, until it is changed", async () => {
    const { bag, spoil } = await unpacked();
    const validate = () => run(program('bagit.py'), ['--validate', bag]);
    expect(await validate()).toMatchObject({ code: 0, stderr: expect.stringMatching(/is valid/) });
    spoil();
    expect((await validate()).code).toBe(1);
  });

  it('can be checked with standard tools, exactly as the manual says', async () => {
    const manual = readFileSync(`${ROOT}docs/evidence.md`, 'utf8');
    const [, script] = /### With standard tools.*?```sh\n(.*?)```/s.exec(manual);
    const { bag, spoil } = await unpacked();
    const check = () => run('bash', ['-ec', script], { cwd: bag });
    expect(await check()).toMatchObject({ code: 0, stdout: expect.stringMatching(/Verified/) });
    spoil();
    expect((await check()).code).toBe(1);
  });

  it('verifies after it is zipped again, with its folder or without', async () => {
    const { folder, bag, keys } = await unpacked();
    await run(program('zip'), ['-qr', '../flat.zip', '.'], { cwd: bag });
    await run(program('zip'), ['-qr0', 'nested.zip', 'bag'], { cwd: folder });
    for (const zip of ['flat.zip', 'nested.zip'])
      expect(await verifyOffline({ zip: join(folder, zip), keys })).toMatchObject({
        code: 0,
        taskId,
      });
  });

  it("leads to the gate's decision on its release", async () => {
    const bundle = await saveBundle(site, taskId);
    const { decisionId, releaseId } = await verifyOffline(bundle);
    expect((await site.api.get(`/v1/release-decisions/${decisionId}`)).body).toMatchObject({
      releaseId,
      status: 'promoted',
    });
    expect(bundle.json('releases')).toMatchObject([{ abridged: false }]);
  });
});

describe('a signing key in the environment', () => {
  const env = { FOOTNOTE_SIGNING_KEY: 'the second secret, which is long enough' };
  const signingKey = (...args) => site.cli(['signing-key', ...args], { env });

  it('is changed by a rotation, and then by restarting the processes one by one', async () => {
    const { keyId: first } = await verifyOffline(await saveBundle(site, taskId));
    await expect(site.spawn({ env })).rejects.toThrow('footnote signing-key rotate');
    expect((await site.cli(['doctor'], { env })).stdout).toContain(`with the key ${first}`);
    expect((await signingKey('revoke', first)).stderr).toContain('That is the current key');

    expect((await signingKey('rotate')).code).toBe(0);
    expect((await signingKey('rotate')).stderr).toContain('is or was in use');
    const [{ keyId: second }] = JSON.parse((await signingKey('list', '--json')).stdout);
    const restarted = site.api.at((await site.spawn({ env })).url);
    expect((await verifyOffline(await saveBundle(site, taskId))).keyId).toBe(first);
    expect((await verifyOffline(await saveBundle(site, taskId, restarted))).keyId).toBe(second);

    await signingKey('revoke', first);
    await expect(saveBundle(site, taskId)).rejects.toThrow('SIGNING_KEY_UNAVAILABLE');
    expect((await signingKey('revoke', '-no-such-key')).stderr).toContain('No such key');
  });
});
