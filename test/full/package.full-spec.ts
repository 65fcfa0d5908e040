import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { waitForReadiness, WITH_SMALLEST_MODEL } from '../support/built-in-models.js';
import { accepted, Api, Deployment, ROOT, run, Terminal } from '../support/index.js';

const INSTALL_MS = 15 * 60_000;
// With --prefer-offline, npm can choose a version from one cached list and miss it in another.
const QUIETLY = ['--no-audit', '--no-fund'];
const SHIPPED =
  /^(bin|dist\/(src|migrations|console|node_modules\/onnxruntime-(node|common))|samples|monitoring|examples|node_modules\/env-paths)\/|^(LICENSE|README\.md|package\.json|openapi\.json|schema\.graphql)$/;
const WHICH_PORT = 'Which port does the proxy listen on?';
const PORT = 'The proxy listens on port 8443.';

let site: Deployment;
let terminal: Terminal | undefined;

beforeEach(async () => {
  site = await Deployment.create({ env: WITH_SMALLEST_MODEL });
});
afterEach(async () => {
  await terminal?.signal('SIGINT');
  terminal = undefined;
  await site.stop();
}, 120_000);

/** As in a user's own shell, with none of the variables that `npm run` has set for this suite. */
const OUTSIDE_NPM = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) =>
      /^npm_(package_|lifecycle_|command$|config_(local_|global_)?prefix$)/.test(name),
    )
    .map((name) => [name, undefined]),
);

/** ONNX Runtime's install script fails on this value, before it would download CUDA. */
const NO_INSTALL_SCRIPT = {
  ONNXRUNTIME_NODE_INSTALL: undefined,
  ONNXRUNTIME_NODE_INSTALL_CUDA: 'v11',
};

async function succeed(cwd: string, file: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await run(file, args, {
    cwd,
    env: { ...OUTSIDE_NPM, ...NO_INSTALL_SCRIPT, ...site.env },
  });
  if (code !== 0) throw new Error(`${file} ${args.join(' ')} gave ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** The arguments of the README's command that starts so, with `checkout` for its placeholder. */
function documented(start: string, checkout = ROOT): string[] {
  const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
  const [command] = new RegExp(`${start}[^&#\\n]*`).exec(readme) ?? [];
  if (!command) throw new Error(`The README has no ${start}.`);
  const [, ...args] = command.trim().split(' ');
  return args.map((arg) =>
    arg.replace(/(file:\/\/)?\/path\/to\/footnote/, (_, asUrl) =>
      asUrl ? pathToFileURL(checkout).href : checkout,
    ),
  );
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
async function repositoryOfWorkingTree(): Promise<string> {
  const repository = site.folder();
  for (const name of readdirSync(ROOT)) {
    if (!['.git', 'node_modules', 'dist'].includes(name))
      cpSync(join(ROOT, name), join(repository, name), { recursive: true });
  }
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  await succeed(repository, 'git', 'init');
  await succeed(repository, 'git', 'add', '.');
  await succeed(repository, 'git', ...identity, 'commit', '--message', 'Working tree');
  return repository;
}

/** Migrates, loads the samples, serves its pages, ingests and answers with a model. Gives its address. */
async function expectToWork(footnote: string): Promise<string> {
  const cwd = site.folder({ 'docs/proxy.md': PORT });
  terminal = new Terminal(footnote, ['start'], { cwd, env: { ...OUTSIDE_NPM, ...site.env } });
  const url = await terminal.shows(/is serving at (\S+)\. [^]*Admin key/);
  expect(terminal.output).toContain('[1] en/retries.md:9');

  const anyone = new Api(() => url);
  for (const page of ['/console', '/graphiql']) {
    const files = [...accepted(await anyone.get(page)).matchAll(/(?:src|href)="(.+?)"/g)];
    const replies = await Promise.all(files.map(([, path]) => anyone.get(`/${path}`)));
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
  }

  site.env.FOOTNOTE_URL = url;
  await succeed(cwd, footnote, 'ingest', 'docs', '--scope', 'mine');
  await waitForReadiness(new Api(() => url, site.adminKey), 'ready', 'mine');
  const asked = await succeed(cwd, footnote, 'ask', WHICH_PORT, '--scope', 'mine', '--json');
  expect(JSON.parse(asked).report).toMatchObject({
    answer: PORT,
    retrievalEvidence: { mode: 'hybrid' },
  });
  return url;
}

it(
  'works from npm pack, with a client that has its types',
  async () => {
    const project = site.folder({ 'package.json': '{"type": "module"}' });
    const [{ files }] = JSON.parse(
      await succeed(project, 'npm', ...documented('npm pack /'), '--json'),
    );
    expect(files.map(({ path }) => path).filter((path) => !SHIPPED.test(path))).toEqual([]);
    expect(files.filter(({ path }) => /spec\.js|\.built-from/.test(path))).toEqual([]);
    expect(files.filter(({ path }) => /cuda|tensorrt|directml/i.test(path))).toEqual([]);
    await succeed(project, 'npm', ...documented('npm install ./'), ...QUIETLY);

    const url = await expectToWork(join(project, 'node_modules/.bin/footnote'));

    writeFileSync(
      join(project, 'ask.ts'),
      `import { Footnote } from 'footnote/client';
     const footnote = new Footnote({ url: '${url}', key: '${site.adminKey}' });
     const { report } = await footnote.ask({ question: '${WHICH_PORT}', corpusScope: ['mine'] });
     // @ts-expect-error -- which shows that the types are there, and are not any
     report?.noSuchField;
     console.log(report?.answer);`,
    );
    await succeed(
      project,
      join(ROOT, 'node_modules/.bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      'ask.ts',
    );
    expect(await succeed(project, process.execPath, 'ask.js')).toBe(`${PORT}\n`);
  },
  INSTALL_MS,
);

it(
  'works installed globally from a git URL',
  async () => {
    const repository = await repositoryOfWorkingTree();
    const prefix = site.folder();
    const install = documented('npm install --global', repository);

    await succeed(site.folder(), 'npm', ...install, '--prefix', prefix, ...QUIETLY);

    await expectToWork(join(prefix, 'bin/footnote'));
  },
  INSTALL_MS,
);

it("would fail these installs, and that of .ci/run, if ONNX Runtime's install script ran", async () => {
  // The script starts by reading its flag.
  const readFlag = "require('onnxruntime-node/script/install-utils.js').parseInstallFlag()";

  await expect(
    succeed(ROOT, process.execPath, '--input-type=commonjs', '-e', readFlag),
  ).rejects.toThrow('CUDA 11');
});
