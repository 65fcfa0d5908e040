import { posix } from 'node:path';
import pLimit from 'p-limit';
import { formatOf } from '../../../parsing/index.js';
import { type Listing, SourceFailure } from '../connector.js';
import type { RemoteFile } from '../file-store.js';
import { type FilesState, listFiles } from '../list-files.js';
import type { Session } from '../session.js';
import { remoteOf } from './git-remote.js';
import { fileUrl } from './git-url.js';
import { Repository } from './repository.js';

interface GitState {
  /** With the host, since a key that was seen at one says nothing of another. */
  hostKey?: { host: string; key: string };
  files: FilesState;
}

export async function listRepository(session: Session): Promise<Omit<Listing, 'close'>> {
  const { url, options } = session.source;
  const { folder = '' } = options;
  const { host } = new URL(url);
  const { hostKey: seen, files: earlier } = (session.context.state ?? {}) as Partial<GitState>;
  const remote = await remoteOf(session, seen?.host === host ? seen.key : undefined);
  const repository = new Repository(session, remote);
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
  const inTurn = pLimit(1);
  const load = (due: RemoteFile[]) => {
    const wanted = due.flatMap((file) =>
      repository.sizeOf(file.version) === undefined ? withItsLike(file, files) : file,
    );
    return repository.load(wanted.map(({ version }) => version));
  };
  const listed = await listFiles(session, earlier, {
    folder,
    files,
    load: (due) => inTurn(load, due),
    sizeOf: ({ version }) => repository.sizeOf(version),
    read: ({ version }) => repository.read(version),
    linkTo: ({ key }, forLines) => fileUrl(url, repository.commit, key, forLines),
  });
  const hostKey = remote.hostKey ? { host, key: remote.hostKey } : undefined;
  const state: GitState = { hostKey, files: listed.state };
  return { ...listed, revision: repository.commit, state };
}

/** Pages ask for the code samples that they include one by one, and each would cost a fetch. */
function withItsLike(file: RemoteFile, files: RemoteFile[]): RemoteFile[] {
  const extension = posix.extname(file.path);
  if (file.isOutside || !extension || formatOf(file.path)) return [file];
  return files.filter(
    ({ path, isLink, isOutside }) => !isLink && !isOutside && path.endsWith(extension),
  );
}
