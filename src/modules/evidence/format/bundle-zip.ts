import { buffer } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import yazl from 'yazl';
import { DECLARATION } from './bag.js';
import { assertThat, BundleFault } from './bundle-fault.js';
import { BUNDLE_LIMITS, type BundleFiles, fitsLimits } from './bundle-files.js';

const TOO_LARGE = `A bundle has at most ${BUNDLE_LIMITS.entries} entries and ${BUNDLE_LIMITS.mebibytes} MiB unpacked. This has more.`;
/** Folders, and the file attributes that macOS adds when it makes a zip. */
const NO_CONTENT = /\/$|^__MACOSX\/(.*\/)?\._[^/]*$/;
const FILE_TYPE = { mask: 0o170000, link: 0o120000 };

export function zipBundle(files: BundleFiles, mtime: Date): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, bytes] of files) zip.addBuffer(bytes, path, { mtime, mode: 0o100644 });
  zip.end();
  return buffer(zip.outputStream);
}

/** Into memory. The bag is the root of the zip, or the one folder in it. */
export async function unzipBundle(path: string): Promise<BundleFiles> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false });
    const entries = await listFiles(zip);
    const root = rootOf(entries.map(nameOf));
    const files = new Map<string, Buffer>();
    for (const entry of entries) {
      const name = nameOf(entry).slice(root.length);
      assertThat(!files.has(name), `${name} is in the zip twice.`);
      assertThat(!isLink(entry), `${name} is a link.`);
      files.set(name, await buffer(await zip.openReadStreamPromise(entry)));
    }
    return files;
  } catch (error) {
    if (error instanceof BundleFault || !(error instanceof Error) || 'path' in error) throw error;
    throw new BundleFault(`It cannot be read as a zip file (${error.message}).`);
  } finally {
    zip?.close();
  }
}

/** Declared sizes are enough: yauzl stops at the first byte beyond what an entry declares. */
async function listFiles(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    bytes += entry.uncompressedSize;
    assertThat(fitsLimits(zip.entryCount, bytes), TOO_LARGE);
    if (!NO_CONTENT.test(entry.fileName)) entries.push(entry);
  }
  return entries;
}

function rootOf(names: string[]): string {
  const folder = names.find((name) => name.endsWith(`/${DECLARATION}`));
  const root = folder?.slice(0, -DECLARATION.length) ?? '';
  return names.every((name) => name.startsWith(root)) ? root : '';
}

function nameOf({ fileName }: Entry): string {
  return fileName.replace(/^\.\//, '');
}

function isLink({ externalFileAttributes }: Entry): boolean {
  return ((externalFileAttributes >>> 16) & FILE_TYPE.mask) === FILE_TYPE.link;
}
