import { deflateSync } from 'node:zlib';
import { described, parse } from '../../../../../test/support/parsed-blocks.js';
import { MEBIBYTE, PARSING_LIMITS } from '../limits.js';

const FONTS = `/Latin << /Type /Font /Subtype /Type1 /BaseFont /Helvetica
    /Encoding << /Differences [1 /fi] >> >>
  /Han << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H
    /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
      /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >>
      /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>] >>`;

/** One content stream for each page. The reader rebuilds the missing cross-reference table. */
function pdf(pages, { filter = '', trailer = '' } = {}) {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /MediaBox [0 0 600 800] /Resources << /Font << ${FONTS} >> >>
      /Kids [${pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ')}] >>`,
    ...pages.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${4 + 2 * index} 0 R >>`,
      `<< /Length ${content.length} ${filter} >>\nstream\n${content}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF`, 'latin1');
}

const linesAt = (y, ...lines) =>
  `BT /Latin 10 Tf 12 TL 70 ${y} Td ${lines.map((line) => `(${line}) Tj T*`).join(' ')} ET\n`;
const pagedBlocks = async (pages) => {
  const document = await parse('a.pdf', pdf(pages));
  return described(document).map((block, index) => `${document.blocks[index].page} ${block}`);
};

it('spells out ligatures and joins a word over a line end', async () => {
  const page = linesAt(
    600,
    'The \x01rewall is read-only until its con\x01g-',
    'uration is no longer marked as read-',
    'only.',
  );
  expect(await pagedBlocks([page])).toEqual([
    '1 paragraph: The firewall is read-only until its configuration is no longer marked as read-only.',
  ]);
});

it('reads Chinese in a font that is not embedded', async () => {
  const hex = (text) => Buffer.from(text, 'utf16le').swap16().toString('hex');
  const page = `BT /Han 10 Tf 14 TL 70 600 Td <${hex('服务的默认端')}> Tj T* <${hex('口已关闭。')}> Tj ET`;
  expect(await pagedBlocks([page])).toEqual(['1 paragraph: 服务的默认端口已关闭。']);
});

it('leaves out running text and the contents', async () => {
  const bodies = [
    ['Contents', 'Ports . . . . . . 2', 'Logs . . . . . . 3'],
    ['The port is 7401.'],
    ['Logs are kept.'],
  ];
  const pages = bodies.map(
    (body, index) =>
      linesAt(770, 'Relay manual') +
      linesAt(720, ...body) +
      linesAt(30, `Draft, sheet ${index + 1}`),
  );
  expect(await pagedBlocks(pages)).toEqual([
    '2 paragraph: The port is 7401.',
    '3 paragraph: Logs are kept.',
  ]);
});

it('keeps a sentence whole over a page break, and the next one on its own page', async () => {
  expect(
    await pagedBlocks([linesAt(200, 'It waits for'), linesAt(600, 'an hour. Then it stops.')]),
  ).toEqual(['1 paragraph: It waits for an hour.', '2 paragraph: Then it stops.']);
});

describe('refuses', () => {
  const refusal = (bytes) => parse('a.pdf', bytes).catch((error) => error.code);

  it('a file with no text', async () => {
    expect(await refusal(pdf(['0 0 600 800 re f']))).toBe('DOCUMENT_HAS_NO_TEXT');
  });

  it('a file with a password', async () => {
    const key = `<${'ab'.repeat(32)}>`;
    const trailer = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
    expect(await refusal(pdf([linesAt(600, 'Text')], { trailer }))).toBe('DOCUMENT_ENCRYPTED');
  });

  it('a file that is no PDF', async () => {
    expect(await refusal('Not found')).toBe('DOCUMENT_DAMAGED');
  });

  it('a file that inflates past the limit', async () => {
    const page = deflateSync(Buffer.alloc(MEBIBYTE, ' ')).toString('latin1');
    const pages = Array.from({ length: PARSING_LIMITS.expandedBytes / MEBIBYTE + 1 }, () => page);
    expect(await refusal(pdf(pages, { filter: '/Filter /FlateDecode' }))).toBe(
      'DOCUMENT_TOO_LARGE',
    );
  });
});
