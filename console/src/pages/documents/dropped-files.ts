export interface Upload {
  documentId: string;
  file: File;
}

export function chosenFiles(files: FileList | null): Upload[] {
  return Array.from(files ?? [], (file) => ({ documentId: file.name, file }));
}

/** Call it during the drop event, after which the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<Upload[]> {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenFiles(transfer.files);
  return (await Promise.all(entries.map(filesIn))).flat();
}

/** A file in a dropped folder is named by its path, from that folder's own name on. */
async function filesIn(entry: FileSystemEntry): Promise<Upload[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ documentId: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const uploads: Upload[] = [];
  for (;;) {
    // A reader gives a folder in batches, and then an empty one.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return uploads;
    for (const child of batch) {
      if (!child.name.startsWith('.')) uploads.push(...(await filesIn(child)));
    }
  }
}
