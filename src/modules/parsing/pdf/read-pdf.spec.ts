import { deflateSync } from 'node:zlib';
import { described, parse } from '../../../../test/support/parsed-blocks.js';
import { linesAt, pdf } from '../../../../test/support/pdf.js';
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

describe('a table', () => {
  const HEADER = ['Code', 'Meaning', 'Retry'];
  const [FULL, BUSY] = [
    ['ERR-1001', 'The disk of the unit is', '1 s'],
    ['ERR-1002', 'Busy', '2 s'],
  ];
  const LOST = ['ERR-1003', 'Lost', '3 s'];

  /** Rows from `top` downwards. A newline wraps a cell. */
  const rowsAt = (top, ...rows) =>
    rows
      .flatMap((cells, row) =>
        cells.map((cell, column) => {
          const lines = cell.split('\n').map((line) => `(${line}) Tj T*`);
          return `BT /Latin 10 Tf 12 TL ${70 + 110 * column} ${top - 20 * row} Td ${lines.join(' ')} ET\n`;
        }),
      )
      .join('');
  const blocks = async (...pages) => described(await parse('a.pdf', pdf(pages)));
  const headed = (...rows) =>
    rows.map((row) => `table-row: ${row.join(' | ')} < Code | Meaning | Retry`);

  it.each([
    ['one cell', [['', 'nearly full']], ['The disk of the unit is nearly full', '1 s']],
    ['a repeated header', [HEADER, ['', 'Full']], ['The disk of the unit is Full', '1 s']],
    ['two cells', [['', 'full', 'or more']], ['The disk of the unit is full', '1 s or more']],
  ])('keeps a row whole over a page break, with %s', async (_, top, whole) => {
    expect(await blocks(rowsAt(200, HEADER, FULL), rowsAt(600, ...top, BUSY, LOST))).toEqual([
      'table-header: Code | Meaning | Retry',
      ...headed(['ERR-1001', ...whole], BUSY, LOST),
    ]);
  });

  it('does not add a row with an empty first cell to the one before', async () => {
    const read = await blocks(rowsAt(200, HEADER, BUSY), rowsAt(600, ['', 'idle', '9 s'], LOST));
    expect(read.slice(1)).toEqual(headed(BUSY, ['idle', '9 s'], LOST));
  });

  it.each([
    ['a footnote', 'BT /Latin 7 Tf 70 150 Td (Codes may change.) Tj ET', ''],
    ['a caption', '', linesAt(630, 'Table 1 \\(continued\\)')],
  ])('keeps its header after %s at a page break', async (_, foot, top) => {
    const rows = [
      ['Other', 'Unknown', 'Never'],
      ['None', 'Fine', 'Never'],
    ];
    const read = await blocks(rowsAt(220, HEADER, BUSY) + foot, top + rowsAt(600, ...rows));
    expect(read.slice(-2)).toEqual(headed(...rows));
  });

  it('keeps its header after a label between its rows', async () => {
    const read = await blocks(rowsAt(600, HEADER, FULL, ['Network'], BUSY, LOST));
    expect(read.slice(-2)).toEqual(
      headed(...[BUSY, LOST].map(([code, ...rest]) => [`${code} (Network)`, ...rest])),
    );
  });

  it('does not lend its header to the next one', async () => {
    const next = rowsAt(600, ['These are retired.'], BUSY, LOST);
    expect((await blocks(rowsAt(200, HEADER, FULL), next)).join('\n')).not.toMatch(/Lost.*< Code/);
  });

  it('keeps a header that stands at the top of every page', async () => {
    const pages = [FULL, BUSY, LOST].map((row) => rowsAt(740, HEADER, row));
    expect((await blocks(...pages)).slice(1)).toEqual(headed(FULL, BUSY, LOST));
  });

  it('goes on after a tall row', async () => {
    const tall = ['ERR-1001', 'Full', 'a\nb\nc\nd\ne\nf\ng\nh'];
    const read = await blocks(rowsAt(600, HEADER, tall) + rowsAt(476, BUSY));
    expect(read.slice(-1)).toEqual(headed(BUSY));
  });

  it.each([
    ['table-row', BUSY, LOST],
    ['table-row', ['Free', '3', '5 GB'], ['Pro', '50', '100 GB']],
    ['table-row', ['Export', 'No', 'Yes'], ['Import', 'Yes', 'Yes']],
    ['table-header', ['Plan', '2024', '2025'], ['Pro', '50', '60']],
    ['table-header', ['Threads', '1', '2', '4'], ['Reads', '50', '90', '170']],
    ['table-header', ['Route', 'P50', 'P99'], ['Ask', '5 ms', '9 ms']],
    ['table-header', ['Feature', '1.0', '2.0'], ['Export', 'No', 'Yes']],
  ])('starts with a %s if that is %j', async (kind, first, second) => {
    const [block] = await blocks(rowsAt(600, first, second));
    expect(block).toBe(`${kind}: ${first.join(' | ')}`);
  });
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
