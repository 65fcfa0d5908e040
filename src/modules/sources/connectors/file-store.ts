import { type FileTree, PARSING_LIMITS } from '../../parsing/index.js';

export interface RemoteFile {
  /** The path from the source's folder, in NFC. */
  path: string;
  /** The file's name in the store. */
  key: string;
  /** A blob id or an ETag. */
  version: string;
  isLink?: boolean;
  isArchived?: boolean;
  /**
   * Whether it lies outside the source's folder, where only a site's configuration is looked for.
   */
  isOutside?: boolean;
}

/** The files of a git commit or of a bucket. */
export interface FileStore {
  folder: string;
  files: RemoteFile[];
  /** Downloads the files that are not here yet. Several at once are quicker than one by one. */
  load(files: RemoteFile[]): Promise<void>;
  /** The size in bytes, which may be unknown until the file is loaded. */
  sizeOf(file: RemoteFile): number | undefined;
  read(file: RemoteFile): Promise<Buffer>;
  /** The link for a file that is on no published site. */
  linkTo(file: RemoteFile, forLines: boolean): string | null;
}

/** Loads and reads a file. Undefined if it is larger than `maxBytes`. */
export async function contentOf(
  store: FileStore,
  file: RemoteFile,
  maxBytes: number = PARSING_LIMITS.fileBytes,
): Promise<Buffer | undefined> {
  const fits = () => (store.sizeOf(file) ?? 0) <= Math.min(maxBytes, PARSING_LIMITS.fileBytes);
  if (fits()) await store.load([file]);
  return fits() ? store.read(file) : undefined;
}

/** The store as a site's pages see it. They can include only those of its files that are `listed`. */
export function treeOf(store: FileStore, listed: RemoteFile[]): FileTree {
  const readable = [...listed, ...store.files.filter(({ isOutside }) => isOutside)];
  const byPath = new Map(readable.map((file) => [file.path, file]));
  const isRegular = ({ isLink, isArchived }: RemoteFile) => !isLink && !isArchived;
  return {
    folder: store.folder,
    list: () => Promise.resolve(listed.filter(isRegular).map(({ path }) => path)),
    read: async (path, maxBytes) => {
      const file = byPath.get(path);
      return file && isRegular(file) ? contentOf(store, file, maxBytes) : undefined;
    },
  };
}
