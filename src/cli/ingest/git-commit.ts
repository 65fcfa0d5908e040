import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The checked-out commit, with `-dirty` if the folder differs from it. Null outside a repository. */
export async function gitCommitOf(folder: string): Promise<string | null> {
  const git = async (...args: string[]) => {
    const quiet = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
    return (await promisify(execFile)('git', [...quiet, ...args], { cwd: folder })).stdout.trim();
  };
  try {
    const commit = await git('rev-parse', '--verify', 'HEAD');
    return (await git('status', '--porcelain', '--', '.')) ? `${commit}-dirty` : commit;
  } catch {
    return null;
  }
}
