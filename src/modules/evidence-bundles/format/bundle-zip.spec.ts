import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { unzipBundle } from './bundle-zip.js';

const folder = mkdtempSync(join(tmpdir(), 'footnote-zip-'));
afterAll(() => rmSync(folder, { recursive: true }));

function zipOf(names, options = {}) {
  const zip = new yazl.ZipFile();
  for (const name of names) {
    if (name.endsWith('/')) zip.addEmptyDirectory(name);
    else zip.addBuffer(Buffer.from('ten bytes.'), name, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}

async function namesIn(zip) {
  writeFileSync(join(folder, 'bundle.zip'), await zip);
  return [...(await unzipBundle(join(folder, 'bundle.zip'))).keys()];
}

async function declaring(size) {
  const zip = await zipOf(['a']);
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02', 0, 'latin1') + 24);
  return zip;
}

describe('a zipped bundle', () => {
  it.each([
    [['bagit.txt', 'data/', 'data/a']],
    [['./bagit.txt', './data/a']],
    [['任务/', '任务/bagit.txt', '任务/data/a', '__MACOSX/任务/._bagit.txt']],
  ])('is read from %j', async (names) => {
    expect(await namesIn(zipOf(names))).toEqual(['bagit.txt', 'data/a']);
  });

  it("does not lose sight of a file beside the bag's folder", async () => {
    expect(await namesIn(zipOf(['bag/bagit.txt', 'extra']))).toEqual(['bag/bagit.txt', 'extra']);
  });

  it.each([
    ['a is in the zip twice', () => zipOf(['a', 'a'])],
    ['a is a link', () => zipOf(['a'], { mode: 0o120777 })],
    ['at most 1000 entries', () => zipOf(Array.from({ length: 1001 }, (_, at) => `${at}/`))],
    ['256 MiB unpacked', () => declaring(2 ** 28 + 1)],
    ['too many bytes in the stream', () => declaring(3)],
    ['cannot be read as a zip', async () => (await zipOf(['a'])).subarray(0, -8)],
    ['cannot be read as a zip', () => Buffer.alloc(0)],
    [
      'invalid relative path',
      async () =>
        Buffer.from((await zipOf(['zz/a'])).toString('latin1').replaceAll('zz/', '../'), 'latin1'),
    ],
  ])('is refused: %s', async (fault, make) => {
    await expect(namesIn(make())).rejects.toThrow(fault);
  });
});
