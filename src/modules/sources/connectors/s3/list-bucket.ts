import pLimit from 'p-limit';
import type { Listing } from '../connector.js';
import type { RemoteFile } from '../file-store.js';
import { type FilesState, listFiles } from '../list-files.js';
import type { Session } from '../session.js';
import { Bucket } from './bucket.js';

const DOWNLOADS_AT_ONCE = 8;

export async function listBucket(session: Session): Promise<Omit<Listing, 'close'>> {
  const [, name = '', prefix = ''] = /^s3:\/\/([^/]+)\/(.*)$/.exec(session.source.url) ?? [];
  const bucket = new Bucket(session, name);
  const objects = new Map((await bucket.list(prefix)).map((object) => [object.key, object]));
  const files = [...objects.values()].map(({ key, etag, isArchived }): RemoteFile => ({
    path: key.slice(prefix.length).normalize(),
    key,
    version: etag,
    isArchived,
  }));
  const inTurn = pLimit(DOWNLOADS_AT_ONCE);
  const downloads = new Map<string, Promise<void>>();
  const download = ({ key }: RemoteFile) => {
    const started =
      downloads.get(key) ?? inTurn(async () => session.scratch.put(key, await bucket.get(key)));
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
