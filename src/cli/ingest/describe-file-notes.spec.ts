import { style } from '../output/index.js';
import { describeFileNotes } from './describe-file-notes.js';

const notes = (code, reason, ...ids) =>
  ids.map((documentId) => ({ documentId, code, message: `${documentId} ${reason}` }));
const linesOf = (outcome) =>
  describeFileNotes({ skipped: [], erased: [], warnings: [], failed: [], ...outcome }).map((line) =>
    line
      .replace(style.yellow('skipped:'), 'skipped:')
      .replace(style.yellow('warning:'), 'warning:'),
  );

it('gives one line to the files that were skipped for one reason', () => {
  const skipped = [
    ...notes('UNSUPPORTED_FORMAT', 'is in no format that Footnote reads.', 'a.zip', 'b.py'),
    ...notes('UNSUPPORTED_FORMAT', 'needs OCR.', '1.png', '2.png', '3.png', '4.png'),
    ...notes('DOCUMENT_TOO_LARGE', 'has too many pixels.', 'map.png'),
  ];
  expect(linesOf({ skipped })).toEqual([
    'skipped: 2 files in other formats: a.zip, b.py.',
    'skipped: 1.png, 2.png, 3.png and 1 more: each needs OCR.',
    'skipped: map.png has too many pixels.',
  ]);
});

it('counts the warnings past twenty, but names every secret', () => {
  const secret = 'z.md has a secret on line 3 (token), which was masked.';
  const warnings = [...Array(25).fill('a.pdf is doubtful on page 1.'), secret];
  expect(linesOf({ warnings }).slice(20)).toEqual([
    `warning: ${secret}`,
    'warning: and 5 more, which --json and the console list.',
  ]);
});
