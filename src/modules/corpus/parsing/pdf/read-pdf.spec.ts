import { deflateSync } from 'node:zlib';
import { described, parse } from '../../../../../test/support/parsed-blocks.js';
import { linesAt, pdf } from '../../../../../test/support/pdf.js';
import { MEBIBYTE, PARSING_LIMITS } from '../limits.js';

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

it('keeps a raised number apart from the text before it', async () => {
  const raised = (text, digits) => `/Latin 10 Tf 0 Ts (${text}) Tj /Latin 6 Tf 4 Ts (${digits}) Tj`;
  const page = `BT 70 600 Td ${raised('It holds 2', 31)} ${raised(' rows at most.', 1)} ET`;
  expect(await pagedBlocks([page])).toEqual(['1 paragraph: It holds 2^31 rows at most.']);
});

it('names the scanned pages of a file that also has text', async () => {
  const scan = '% /Subtype /Image';
  const { warnings } = await parse('a.pdf', pdf([linesAt(600, 'Cover.'), scan, scan]));
  expect(warnings).toEqual([
    'has no text on pages 2-3. Scanned pages need OCR before they can be searched.',
  ]);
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
