import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { fingerprint } from '../../src/common/hashing.js';
import { program, run } from './programs.js';
import { writeFiles } from './write-files.js';

export const FIRST_BUILD_MS = 900_000;

const VERSION = '3.9.2';
const PACKAGES = [
  `@docusaurus/core@${VERSION}`,
  `@docusaurus/preset-classic@${VERSION}`,
  // Later ones refuse the options of its progress bar.
  'webpack@5.102.1',
  'react@18.3.1',
  'react-dom@18.3.1',
];
const CACHE = envPaths('footnote', { suffix: '' }).cache;
const HOME = join(CACHE, `docusaurus-${fingerprint(PACKAGES).slice(0, 8)}`);

/**
 * The folder of the site that Docusaurus builds from these files. Installing and building take
 * minutes, so both are kept in the user's cache.
 */
export async function buildDocusaurus(files: Record<string, string>): Promise<string> {
  const site = join(HOME, fingerprint(files).slice(0, 16));
  const built = join(site, 'built');
  if (existsSync(built)) return built;
  rmSync(site, { recursive: true, force: true });
  writeFiles(site, { 'package.json': '{}', ...files });
  // npm writes this file last.
  if (!existsSync(join(HOME, 'node_modules/.package-lock.json'))) {
    const quietly = ['--ignore-scripts', '--no-audit', '--no-fund'];
    await succeed(program('npm'), ['install', '--prefix', HOME, ...quietly, ...PACKAGES], HOME);
  }
  await succeed(join(HOME, 'node_modules/.bin/docusaurus'), ['build'], site);
  renameSync(join(site, 'build'), built);
  return built;
}

async function succeed(file: string, args: string[], cwd: string): Promise<void> {
  const { code, stdout, stderr } = await run(file, args, { cwd, env: { NO_UPDATE_NOTIFIER: '1' } });
  if (code !== 0) throw new Error(`${file} failed:\n${stdout}${stderr}`);
}
