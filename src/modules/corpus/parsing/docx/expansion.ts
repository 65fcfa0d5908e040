import { finished } from 'node:stream/promises';
import yauzl from 'yauzl';
import { checkExpandedBytes } from '../unreadable-document.js';

/** Refuses a zip bomb before anything holds it in memory. */
export async function checkExpansion(bytes: Buffer): Promise<void> {
  const archive = await yauzl.fromBufferPromise(bytes);
  let expanded = 0;
  for await (const entry of archive.eachEntry()) {
    expanded += entry.uncompressedSize;
    checkExpandedBytes(expanded);
    // An archive may lie about its sizes. The stream fails as soon as it passes the stated one.
    await finished((await archive.openReadStreamPromise(entry)).resume());
  }
}
