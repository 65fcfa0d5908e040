import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The checked-out commit, with `-dirty` if the folder differs from it. Null outside a repository. */
export async function gitCommitOf(folder: string): Promise<string | null> {
  const commit = await git(folder, 'rev-parse', '--verify', 'HEAD');
  if (!commit) return null;
  return (await git(folder, 'status', '--porcelain', '--', '.')) ? `${commit}-dirty` : commit;
}

/**
 * Identifies a folder by its git remote and subpath, such as `example.com/team/manual//docs`, which
 * is the same in any clone. Returns null if there is no remote.
 */
export async function gitPlaceOf(folder: string): Promise<string | null> {
  const remotes = (await git(folder, 'remote'))?.split('\n') ?? [];
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const url = remote && (await git(folder, 'config', '--get', `remote.${remote}.url`));
  if (!url) return null;
  const subpath = (await git(folder, 'rev-parse', '--show-prefix'))?.replace(/\/$/, '');
  return subpath ? `${repositoryAt(url)}//${subpath.normalize()}` : repositoryAt(url);
}

/**
 * Normalises a remote's URL, so that SSH and HTTPS give one name and a CI job's token is dropped.
 */
export function repositoryAt(remoteUrl: string): string {
  const url = remoteUrl.replace(/^([^/]+?):(?!\/\/)\/?/, 'ssh://$1/');
  const { hostname, pathname } = URL.canParse(url) ? new URL(url) : { hostname: '', pathname: url };
  const repositoryPath = pathname.replace(/(\/?\.git)?\/*$/, '');
  return hostname ? `${hostname}${repositoryPath}`.toLowerCase() : `file://${repositoryPath}`;
}

async function git(cwd: string, ...args: string[]): Promise<string | null> {
  const safeFlags = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
  try {
    const options = { cwd, maxBuffer: Infinity };
    return (await promisify(execFile)('git', [...safeFlags, ...args], options)).stdout.trim();
  } catch {
    return null;
  }
}
