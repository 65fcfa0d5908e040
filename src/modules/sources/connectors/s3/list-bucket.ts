import pLimit from 'p-limit';
import type { Listing } from '../connector.js';
import type { RemoteFile } from '../file-store.js';
import { type FilesState, listFiles } from '../list-files.js';
import type { SyncSession } from '../sync-session.js';
import { Bucket } from './bucket.js';

const DOWNLOAD_CONCURRENCY = 8;

export async function listBucket(session: SyncSession): Promise<Omit<Listing, 'close'>> {
  const [, name = '', prefix = ''] = /^s3:\/\/([^/]+)\/(.*)$/.exec(session.source.url) ?? [];
  const bucket = new Bucket(session, name);
  const objects = new Map((await bucket.list(prefix)).map((object) => [object.key, object]));
  const files = [...objects.values()].map(({ key, etag, isArchived }): RemoteFile => ({
    path: key.slice(prefix.length).normalize(),
    key,
    version: etag,
    isArchived,
  }));
  const limit = pLimit(DOWNLOAD_CONCURRENCY);
  const downloads = new Map<string, Promise<void>>();
  const download = ({ key }: RemoteFile) => {
    const started =
      downloads.get(key) ?? limit(async () => session.scratch.put(key, await bucket.get(key)));
    downloads.set(key, started);
    return started;
  };
  const listed = await listFiles(session, session.context.state as FilesState | null, {
    folder: '',
    files,
    load: async (due) => {
      await Promise.all(due.map(download));
    },
    sizeOf: ({ key }) => objects.get(key)?.bytes,
    read: ({ key }) => session.scratch.get(key),
    linkTo: () => null,
  });
  return { ...listed, revision: null };
}
