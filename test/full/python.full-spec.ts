import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  DEFAULT_SCOPE,
  Deployment,
  eventually,
  installRelease,
  type Outcome,
  ROOT,
  run,
} from '../support/index.js';
import { python, PYTHON_CLIENT } from '../support/python.js';
import { htmlPage, WebSite } from '../support/web-site.js';

const VECTORS = join(ROOT, 'test/fixtures/evidence-vectors');

let site: Deployment;
let web: WebSite;

beforeAll(async () => {
  web = await WebSite.start({ '/index.html': htmlPage('Lighthouses') });
  site = await Deployment.start({ env: { FOOTNOTE_SOURCE_ALLOWED_NETWORKS: '127.0.0.1/32' } });
  await site.cli(['ingest', join(ROOT, 'samples'), '--scope', DEFAULT_SCOPE]);
  await site.api.putDocument('terms.md', 'Contracts renew each January.', { scope: 'legal' });
  await site.api.putDocument('proxy.md', 'The proxy listens on port 8443.', { scope: 'sparse' });
  await site.api.ask('Who won the cup in Paris?', { scope: 'sparse' });
  await eventually(
    async () => (await site.api.get('/v1/corpora/sparse/gaps')).body.items.length > 0,
  );
  await installRelease(site, { bundle: { highImpactScopes: ['legal'] } });
});
afterAll(async () => {
  web?.stop();
  await site?.stop();
});

async function succeeded(outcome: Promise<Outcome>): Promise<string> {
  const { code, stdout, stderr } = await outcome;
  if (code !== 0) throw new Error(stdout + stderr);
  return stdout;
}

it('passes its own tests, against this service', async () => {
  const env = { FOOTNOTE_URL: site.url, FOOTNOTE_API_KEY: site.adminKey, TEST_WEBSITE: web.origin };

  const summary = await succeeded(python(['-m', 'pytest', '-q', '--tb=short'], { env }));

  expect(summary).toMatch(/^\d+ passed(, \d+ warnings?)? in /m);
});

describe('in a new virtual environment', () => {
  const inVenv = (name: string, args: string[], env = {}) =>
    run(join(site.scratch, 'venv/bin', name), args, { cwd: site.scratch, env });

  beforeAll(() => succeeded(python(['-m', 'venv', join(site.scratch, 'venv')])));

  it("installs from a wheel, and gives a cited answer by the manual's first lines", async () => {
    const wheels = site.folder();
    await succeeded(python(['-m', 'build', '--no-isolation', '--outdir', wheels]));
    const wheel = readdirSync(wheels).find((name) => name.endsWith('.whl'));
    await succeeded(inVenv('pip', ['install', '--no-compile', join(wheels, wheel)]));
    const page = readFileSync(join(ROOT, 'docs/python.md'), 'utf8');
    const [, program, shown] = /```python\n(.*?)```\s+```text\n(.*?)```/s.exec(page);
    const env = { FOOTNOTE_URL: site.url, FOOTNOTE_API_KEY: (await site.keyFor()).key };

    expect(program.trim().split('\n').length).toBeLessThanOrEqual(5);
    expect(await succeeded(inVenv('python', ['-c', program], env))).toBe(shown);
    expect(await succeeded(inVenv('pip', ['show', '--files', 'footnote']))).toContain('py.typed');
  });

  it('installs from a git URL, and verifies a bundle', async () => {
    const repository = site.folder();
    cpSync(PYTHON_CLIENT, join(repository, 'clients/python'), { recursive: true });
    cpSync(join(ROOT, '.gitignore'), join(repository, '.gitignore'));
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    for (const args of [
      ['init'],
      ['add', '.'],
      [...author, 'commit', '--no-gpg-sign', '-m', 'All'],
    ])
      await succeeded(run('git', args, { cwd: repository }));
    await inVenv('pip', ['uninstall', '--yes', 'footnote']);
    const url = `git+${pathToFileURL(repository)}#subdirectory=clients/python`;
    await succeeded(inVenv('pip', ['install', '--no-compile', url]));
    const verify = (keys: string) =>
      inVenv('python', [
        '-m',
        'footnote',
        'verify',
        join(VECTORS, 'release-1.zip'),
        '--keys',
        join(VECTORS, keys),
      ]);

    expect(await verify('release-1.jwks.json')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('port 8443'),
    });
    expect(await verify('first.jwks.json')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('(KEY_UNKNOWN)'),
    });
  });
});
