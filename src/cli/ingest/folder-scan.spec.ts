import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { FolderScan } from './folder-scan.js';

const folder = mkdtempSync(join(tmpdir(), 'folder-scan-'));
afterAll(() => rmSync(folder, { recursive: true }));

// macOS refuses to make such a file.
(process.platform === 'linux' ? describe : describe.skip)('a file whose name is in GBK', () => {
  it('is refused with the advice to rename it', () => {
    writeFileSync(
      Buffer.concat([Buffer.from(`${folder}/`), iconv.encode('备份.md', 'gbk')]),
      'One.',
    );
    writeFileSync(join(folder, 'b.md'), 'Two.');

    const { files, failed } = new FolderScan(folder, { include: [], exclude: [] });

    expect([...files.keys()]).toEqual(['b.md']);
    expect(failed.map(({ message }) => message)).toEqual([
      `${'\ufffd'.repeat(4)}.md cannot be read (its name is not UTF-8, so rename it).`,
    ]);
  });
});
