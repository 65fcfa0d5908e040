// Brings a checkout to where it can run. Uses nothing but Node, as nothing may be installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const HERE = ['--global=false', '--location=project', '--dry-run=false', '--prefix', ROOT];
const BUILD_STAMP = join(ROOT, 'dist', '.built-from');

export function prepareCheckout() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Footnote needs Node 20.19 or later, and this is ${process.versions.node}.`);
  }
  if (!isInstalled()) {
    // No dependency needs its install script.
    npm('Installing dependencies', [
      'ci',
      '--include=dev',
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
    ]);
  }
  const sources = sourceListing();
  if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, 'utf8') !== sources) {
    npm('Building', ['run', 'build']);
    writeFileSync(BUILD_STAMP, sources);
  }
}

export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** npm writes its own lock file into node_modules last, so an interrupted install has none. */
function isInstalled() {
  const record = join(ROOT, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  const { dependencies, devDependencies } = readJson(join(ROOT, 'package.json'));
  const locked = readJson(join(ROOT, 'package-lock.json')).packages;
  return Object.keys({ ...dependencies, ...devDependencies })
    .map((name) => `node_modules/${name}`)
    .every(
      (path) =>
        existsSync(join(ROOT, path)) &&
        (!installed[path] || installed[path].version === locked[path]?.version),
    );
}

function sourceListing() {
  return ['src', 'migrations', 'console']
    .map((folder) => join(ROOT, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .map((path) => ({ path, stats: statSync(path) }))
    .filter(({ path, stats }) => stats.isFile() && !path.endsWith('.spec.ts'))
    .map(({ path, stats }) => `${path} ${stats.size} ${stats.mtimeMs}`)
    .join('\n');
}

/** Quiet unless it fails. It acts on the checkout, even in the midst of `npm install --global`. */
export function npm(activity, args) {
  console.error(`${activity}…`);
  const { status, stdout, stderr, error } = spawnSync('npm', [...args, ...HERE], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  if (status !== 0) fail(`npm ${args.join(' ')} failed.\n${error?.message ?? stdout + stderr}`);
}

function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}
