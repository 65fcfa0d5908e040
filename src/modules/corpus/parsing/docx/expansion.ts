import { promisify } from 'node:util';
import yauzl from 'yauzl';
import { MEBIBYTE, PARSING_LIMITS } from '../limits.js';
import { UnreadableDocument } from '../unreadable-document.js';

const openArchive = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);

/** Refuses a zip bomb before anything holds it in memory. */
export async function checkExpansion(bytes: Buffer): Promise<void> {
  const archive = await openArchive(bytes, { lazyEntries: true });
  let expanded = 0;
  await new Promise((resolve, reject) => {
    archive.on('error', reject).on('end', resolve);
    archive.on('entry', (entry: yauzl.Entry) => {
      expanded += entry.uncompressedSize;
      if (expanded > PARSING_LIMITS.expandedBytes) return reject(expandsTooFar());
      // An archive may lie about its sizes. The stream fails as soon as it passes the stated one.
      archive.openReadStream(entry, (error, stream) => {
        if (error) return reject(error);
        stream.on('error', reject).on('end', () => archive.readEntry());
        stream.resume();
      });
    });
    archive.readEntry();
  });
}

function expandsTooFar(): UnreadableDocument {
  const reason = `expands to more than ${PARSING_LIMITS.expandedBytes / MEBIBYTE} MiB. Split it.`;
  return new UnreadableDocument('DOCUMENT_TOO_LARGE', reason);
}
