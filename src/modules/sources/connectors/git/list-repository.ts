import { posix } from 'node:path';
import pLimit from 'p-limit';
import { formatOf } from '../../../parsing/index.js';
import { type Listing, SourceFailure } from '../connector.js';
import type { RemoteFile } from '../file-store.js';
import { type FilesState, listFiles } from '../list-files.js';
import type { SyncSession } from '../sync-session.js';
import { remoteOf } from './git-remote.js';
import { fileUrl } from './git-url.js';
import { GitRepository } from './repository.js';

interface GitState {
  /** The SSH host key, stored with its host so that it is never required of another host. */
  hostKey?: { host: string; key: string };
  files: FilesState;
}

export async function listRepository(session: SyncSession): Promise<Omit<Listing, 'close'>> {
  const { url, options } = session.source;
  const { folder = '' } = options;
  const { host } = new URL(url);
  const { hostKey: seen, files: earlier } = (session.context.state ?? {}) as Partial<GitState>;
  const remote = await remoteOf(session, seen?.host === host ? seen.key : undefined);
  const repository = new GitRepository(session, remote);
  await repository.fetchCommit();

  const tree = await repository.tree();
  const prefix = folder && `${folder}/`;
  const files = tree.map(({ path, id, isFile }): RemoteFile => {
    const normal = path.normalize();
    const isBelow = normal.startsWith(prefix);
    const relative = isBelow
      ? normal.slice(prefix.length)
      : posix.relative(`/${folder}`, `/${normal}`);
    return { path: relative, key: path, version: id, isLink: !isFile, isOutside: !isBelow };
  });
  if (files.every(({ isOutside }) => isOutside)) {
    const what = folder ? `has no folder ${folder}` : 'has no files';
    throw new SourceFailure('SOURCE_NOT_FOUND', `${url} ${what} at ${repository.commit}.`);
  }
  const oneAtATime = pLimit(1);
  const load = (due: RemoteFile[]) => {
    const wanted = due.flatMap((file) =>
      repository.sizeOf(file.version) === undefined ? withSameExtension(file, files) : file,
    );
    return repository.load(wanted.map(({ version }) => version));
  };
  const listed = await listFiles(session, earlier, {
    folder,
    files,
    load: (due) => oneAtATime(load, due),
    sizeOf: ({ version }) => repository.sizeOf(version),
    read: ({ version }) => repository.read(version),
    linkTo: ({ key }, forLines) => fileUrl(url, repository.commit, key, forLines),
  });
  const hostKey = remote.hostKey ? { host, key: remote.hostKey } : undefined;
  const state: GitState = { hostKey, files: listed.state };
  return { ...listed, revision: repository.commit, state };
}

/**
 * Adds the files of the same extension. Pages include code samples one by one, and each would cost
 * a fetch.
 */
function withSameExtension(file: RemoteFile, files: RemoteFile[]): RemoteFile[] {
  const extension = posix.extname(file.path);
  if (file.isOutside || !extension || formatOf(file.path)) return [file];
  return files.filter(
    ({ path, isLink, isOutside }) => !isLink && !isOutside && path.endsWith(extension),
  );
}
