import { crc32 } from 'node:zlib';
import type { BundleFiles } from '../../src/modules/evidence-bundles/format/bundle-files.js';
import { type Lies, long, type RawEntry, rawZip, short } from './raw-zip.js';

const TASK = 'data/task.json';

/** The files of a genuine bundle, zipped in ways that do no harm and in ways that do. */
export function zipCases(files: BundleFiles) {
  const genuine = rawZip(files);
  const task = files.get(TASK);
  const renamed = (rename): RawEntry[] => [...files].map(([name, bytes]) => [rename(name), bytes]);
  const adding = (...entries: RawEntry[]) => rawZip([...files, ...entries]);
  const lying = (lies: Lies, content = task) =>
    rawZip(
      [...files].map(([name, bytes]) => (name === TASK ? [name, content, lies] : [name, bytes])),
    );
  const folders = (count: number) =>
    Array.from({ length: count }, (): RawEntry => ['a/', '', { method: 0 }]);
  const unicodePath = (name: string, spelling: string) =>
    Buffer.concat([
      short(0x7075, 5 + spelling.length),
      Buffer.of(1),
      long(crc32(name)),
      Buffer.from(spelling),
    ]);
  const bomb = Buffer.concat([task, Buffer.alloc(2 ** 24)]);
  const undercounted = adding(['data/extra.txt', 'x']);
  short(files.size, files.size).copy(undercounted, undercounted.length - 14);

  return [
    ['zip-stored', null, rawZip([...files].map((file) => [...file, { method: 0 }]))],
    [
      'zip-in-a-folder',
      null,
      rawZip([
        ['任务/', ''],
        ...renamed((name) => `任务/${name}`),
        ['__MACOSX/任务/._bagit.txt', 'x'],
      ]),
    ],
    ['zip-dot-slash', null, rawZip(renamed((name) => `./${name}`))],
    ['zip-backslashes', null, rawZip(renamed((name) => name.replaceAll('/', '\\')))],
    ['zip-1000-entries', null, adding(...folders(1000 - files.size))],
    ['zip-1001-entries', 'ZIP_TOO_LARGE', adding(...folders(1001 - files.size))],
    ['zip-declared-too-large', 'ZIP_TOO_LARGE', lying({ size: 2 ** 28 })],
    [
      'zip-bomb-behind-a-file',
      'ZIP_UNREADABLE',
      lying({ size: task.length, crc: crc32(task) }, bomb),
    ],
    ['zip-shorter-than-declared', 'ZIP_UNREADABLE', lying({ size: task.length + 1 })],
    ['zip-wrong-checksum', 'ZIP_UNREADABLE', lying({ crc: 0 })],
    ['zip-uncounted-entry', 'ZIP_UNREADABLE', undercounted],
    ['zip-two-names', 'ZIP_UNREADABLE', lying({ localName: '../task.json' })],
    ['zip-folder-with-two-names', 'ZIP_UNREADABLE', adding(['data/x/', '{}', { localName: TASK }])],
    [
      'zip-file-spelt-as-a-folder',
      'ZIP_UNREADABLE',
      adding([TASK, '{}', { extra: unicodePath(TASK, 'data/x/') }]),
    ],
    ['zip-folder-name-with-nul', 'FILE_UNSIGNED', adding([`${TASK}\0/`, '{}'])],
    ['zip-encrypted', 'ZIP_UNREADABLE', lying({ flags: 1 })],
    ['zip-bzip2', 'ZIP_UNREADABLE', lying({ method: 12 })],
    ['zip-no-bytes', 'ZIP_UNREADABLE', Buffer.of()],
    ['zip-cut-short', 'ZIP_UNREADABLE', genuine.subarray(0, -8)],
    ['zip-bytes-before', 'ZIP_UNREADABLE', Buffer.concat([Buffer.from('#!/bin/sh\n'), genuine])],
    ['zip-bytes-after', 'ZIP_UNREADABLE', Buffer.concat([genuine, Buffer.from('more')])],
    ['zip-parent-path', 'ZIP_UNSAFE', adding(['data/../../x', 'x'])],
    ['zip-parent-path-backslash', 'ZIP_UNSAFE', adding(['..\\x', 'x'])],
    ['zip-parent-path-in-extra-field', 'ZIP_UNSAFE', lying({ extra: unicodePath(TASK, '../x') })],
    ['zip-absolute-path', 'ZIP_UNSAFE', adding(['/x', 'x'])],
    ['zip-drive-path', 'ZIP_UNSAFE', adding(['C:x', 'x'])],
    ['zip-link', 'ZIP_UNSAFE', lying({ mode: 0o120777 })],
    ['zip-repeated-name', 'ZIP_UNSAFE', adding([TASK, task])],
    ['zip-repeated-name-dot-slash', 'ZIP_UNSAFE', adding([`./${TASK}`, '{}'])],
    [
      'zip-name-with-controls',
      'FILE_UNSIGNED',
      adding([`${TASK}\0\x1b[2J\nThe bundle holds.`, 'x']),
    ],
    ['zip-no-entries', 'FILE_MISSING', rawZip([])],
    [
      'zip-file-beside-the-folder',
      'FILE_MISSING',
      rawZip([...renamed((name) => `bag/${name}`), ['extra', 'x']]),
    ],
  ];
}
