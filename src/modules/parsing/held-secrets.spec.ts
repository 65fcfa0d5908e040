import { createHash } from 'node:crypto';
import { docxOf, xlsxOf } from '../../../test/support/office.js';
import { linesAt, pdf } from '../../../test/support/pdf.js';
import { draftOf } from './draft.js';

// Built here, so that no scanner takes this file for a leak.
const TOKEN = `ghp_${createHash('sha256').update('seed').digest('base64').replace(/\W/g, '').slice(0, 36)}`;
const paragraph = (...runs: string[]) =>
  `<w:p>${runs.map((run) => `<w:r><w:t>${run}</w:t></w:r>`).join('')}</w:p>`;

const FILES: [
  where: string,
  documentId: string,
  make: (word: string) => Promise<Buffer> | Buffer | string,
][] = [
  ['the text', 'a.md', (word) => `Use ${word} to sign in.`],
  ['a script', 'a.html', (word) => `<p>Hello.</p><script>connect("${word}")</script>`],
  [
    'a file in UTF-16',
    'a.html',
    (word) => Buffer.from(`\ufeff<p>Hi.</p><!-- ${word} -->`, 'utf16le'),
  ],
  [
    'a comment of a Word file, in two runs',
    'a.docx',
    (word) => docxOf(paragraph('Hello.'), { comments: paragraph(word.slice(0, 6), word.slice(6)) }),
  ],
  [
    "a workbook's connection string",
    'a.xlsx',
    (word) =>
      xlsxOf('<sheetData><row><c><v>1</v></c></row></sheetData>', {
        'xl/connections.xml': `<connections><dbPr connection="DSN=stock;PWD=&quot;${word.slice(4)}&quot;"/></connections>`,
      }),
  ],
  [
    'a variable of a Word file, known by its name',
    'a.docx',
    (word) =>
      docxOf(paragraph('Hello.'), {
        settings: `<w:docVar w:name="DbPassword" w:val="${word.slice(4)}"/>`,
      }),
  ],
  [
    "an Office file's own XML data",
    'a.docx',
    (word) => docxOf(paragraph('Hello.'), { item: `<key><![CDATA[${word}]]></key>` }),
  ],
  [
    "a PDF's metadata",
    'a.pdf',
    (word) => pdf([linesAt(700, 'Hello there.')], { trailer: `/Info << /Keywords (${word}) >>` }),
  ],
];

it.each(FILES)(
  'tells a file with a secret in %s from one with none',
  async (_, documentId, make) => {
    const held = async (word: string) =>
      (await draftOf({ documentId, bytes: Buffer.from(await make(word)) })).heldSecret;

    expect([await held(TOKEN), await held('nothing')]).toEqual([true, false]);
  },
);
