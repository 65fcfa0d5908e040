/** One file or one folder. */
export interface Dropped {
  name: string;
  isFolder: boolean;
  /** A folder's paths start below it. They are in NFC, as the ids of documents are. */
  files: { path: string; file: File }[];
}

export function chosenFiles(files: FileList | null): Dropped[] {
  return Array.from(files ?? [], (file) => {
    const name = file.name.normalize();
    return { name, isFolder: false, files: [{ path: name, file }] };
  });
}

/** Call it during the drop event, after which the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<Dropped[]> {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenFiles(transfer.files);
  return Promise.all(
    entries.map(async (entry) => ({
      name: entry.name.normalize(),
      isFolder: entry.isDirectory,
      files: await filesIn(entry, entry.isDirectory ? `${entry.fullPath}/` : '/'),
    })),
  );
}

async function filesIn(entry: FileSystemEntry, root: string): Promise<Dropped['files']> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(root.length).normalize(), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Dropped['files'] = [];
  for (;;) {
    // A reader gives a folder in batches, and then an empty one.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return files;
    for (const child of batch) {
      if (!child.name.startsWith('.')) files.push(...(await filesIn(child, root)));
    }
  }
}
