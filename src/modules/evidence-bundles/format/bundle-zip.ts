import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import yazl from 'yazl';
import { DECLARATION } from './bag.js';
import { assertThat, BundleFault } from './bundle-fault.js';
import { BUNDLE_LIMITS, type BundleFiles, fitsLimits } from './bundle-files.js';

const TOO_LARGE = `A bundle has at most ${BUNDLE_LIMITS.entries} entries and ${BUNDLE_LIMITS.mebibytes} MiB unpacked. This has more.`;
/**
 * Matches entries that hold no content: folders, and the file attributes that macOS adds to a zip.
 * Other tools cut a name at a NUL, so a name with a NUL before its last slash is not a folder.
 */
const NO_CONTENT = /^[^\0]*\/$|^__MACOSX\/(.*\/)?\._[^/]*$/;
/** Matches yauzl's error for an entry whose path would leave the archive. */
const PATH_TRAVERSAL_ERROR = /^(absolute|invalid relative) path/;
const DIRECTORY_ENTRY = 'PK\x01\x02';
/** The Unicode Path extra field, which holds a second name after a version and a checksum. */
const UNICODE_PATH = { id: 0x7075, nameStart: 5 };
const FILE_TYPE = { mask: 0o170000, link: 0o120000 };

export function zipBundle(files: BundleFiles, mtime: Date): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, bytes] of files) zip.addBuffer(bytes, path, { mtime, mode: 0o100644 });
  zip.end();
  return buffer(zip.outputStream);
}

/** Reads a zipped bundle into memory. The bag is the root of the zip, or the only folder in it. */
export async function unzipBundle(path: string): Promise<BundleFiles> {
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false });
    const entries = await listFiles(zip);
    await checkNoUndeclaredEntries(path, zip);
    const root = rootOf(entries.map(nameOf));
    const files = new Map<string, Buffer>();
    for (const entry of entries) {
      const name = nameOf(entry).slice(root.length);
      assertThat(!files.has(name), 'ZIP_UNSAFE', `${name} is in the zip twice.`);
      assertThat(!isLink(entry), 'ZIP_UNSAFE', `${name} is a link.`);
      files.set(name, await contentOf(zip, entry));
    }
    return files;
  } catch (error) {
    if (error instanceof BundleFault || !(error instanceof Error) || 'path' in error) throw error;
    const code = PATH_TRAVERSAL_ERROR.test(error.message) ? 'ZIP_UNSAFE' : 'ZIP_UNREADABLE';
    throw new BundleFault(code, `It cannot be read as a zip file (${error.message}).`);
  } finally {
    zip?.close();
  }
}

/**
 * Lists the file entries and enforces the size limits. Declared sizes can be trusted, because yauzl
 * stops at the first byte beyond what an entry declares.
 */
async function listFiles(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    bytes += entry.uncompressedSize;
    assertThat(fitsLimits(zip.entryCount, bytes), 'ZIP_TOO_LARGE', TOO_LARGE);
    entries.push(entry);
  }
  for (const entry of entries) await checkNamesAgree(zip, entry);
  return entries.filter(({ fileName }) => !NO_CONTENT.test(fileName));
}

/** yauzl stops at the count that the zip declares, while other tools unpack the entries after it. */
async function checkNoUndeclaredEntries(path: string, zip: ZipFile): Promise<void> {
  const start = Number(zip.readEntryCursor);
  const next = await buffer(createReadStream(path, { start, end: start + 3 }));
  assertThat(
    next.toString('latin1') !== DIRECTORY_ENTRY,
    'ZIP_UNREADABLE',
    'The zip has more entries than it declares.',
  );
}

/**
 * Checks that an entry has the same name in all its headers. Tools differ in which name they use,
 * so what is a folder to the verifier could otherwise be a file to another tool.
 */
async function checkNamesAgree(zip: ZipFile, entry: Entry): Promise<void> {
  const local = await zip.readLocalFileHeaderPromise(entry);
  const spellings = [...entry.extraFields, ...yauzl.parseExtraFields(local.extraField)]
    .filter(({ id }) => id === UNICODE_PATH.id)
    .map(({ data }) => data.subarray(UNICODE_PATH.nameStart));
  // The bag's own names are ASCII, but the enclosing folder's name may be in a legacy code page.
  const belowFolder = (name: Buffer) => name.subarray(Math.max(0, name.indexOf('/')));
  assertThat(
    local.fileName.equals(entry.fileNameRaw) &&
      spellings.every((name) => belowFolder(name).equals(belowFolder(entry.fileNameRaw))),
    'ZIP_UNREADABLE',
    `${entry.fileName} has two names in the zip.`,
  );
}

/** Reads an entry and verifies its CRC, which yauzl does not do. */
async function contentOf(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const content = await buffer(await zip.openReadStreamPromise(entry));
  assertThat(
    crc32(content) === entry.crc32,
    'ZIP_UNREADABLE',
    `${entry.fileName} does not match its checksum in the zip.`,
  );
  return content;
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
