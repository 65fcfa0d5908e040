import { described, parse, rowsOf } from '../../../../test/support/parsed-blocks.js';
import { linesAt, pdf } from '../../../../test/support/pdf.js';

const at = (x, y, text, size = 10) => `BT /Latin ${size} Tf ${x} ${y} Td (${text}) Tj ET\n`;
const rule = (x, y, toX, toY) => `${x} ${y} m ${toX} ${toY} l S\n`;
const read = (pages, annotations = '') => parse('a.pdf', pdf([pages].flat(), { annotations }));
const blocks = async (pages, annotations?) => described(await read(pages, annotations));

describe('text', () => {
  // In this font and size, a digit is 5.56 points wide and a space 2.78.
  const SENTENCE = at(70, 600, '100 250 300 seats.');

  it.each([
    ['letter by letter', [70, 70.3, 75.56, 75.86].map((x, index) => at(x, 600, index < 2 ? 4 : 8))],
    ['word by word', [at(70, 600, 48), at(70.3, 600.2, 48)]],
  ])('that is printed twice %s is read once', async (_, bold) => {
    expect(await blocks(bold.join('') + at(84, 600, 'volts, 1100 fillings.'))).toEqual([
      'paragraph: 48 volts, 1100 fillings.',
    ]);
  });

  it.each([
    ['a line', rule(89.4, 603, 106.2, 603), ''],
    ['a thin box', '89.4 602.7 16.8 0.6 re f', ''],
    [
      'a reviewer',
      '',
      '<< /Subtype /StrikeOut /Rect [89 598 106 608] /QuadPoints [89 608 106 608 89 598 106 598] >>',
    ],
  ])('that %s strikes out is left out', async (_, line, annotation) => {
    expect(await blocks(SENTENCE + line, annotation)).toEqual(['paragraph: 100 300 seats.']);
  });

  it('stays if a line runs under it, or across the whole page', async () => {
    expect(await blocks(SENTENCE + rule(70, 598.5, 106, 598.5) + rule(0, 603, 600, 603))).toEqual([
      'paragraph: 100 250 300 seats.',
    ]);
  });

  it.each([
    [4, '-6', '10^-6'],
    [4, 'n', '10^n'],
    [-2, '2', '10_2'],
  ])('shifted by %d keeps %s apart from a number', async (rise, script, shown) => {
    const page = `BT /Latin 10 Tf 70 600 Td (It is 10) Tj /Latin 7 Tf ${rise} Ts (${script}) Tj /Latin 10 Tf 0 Ts ( here.) Tj ET`;
    expect(await blocks(page)).toEqual([`paragraph: It is ${shown} here.`]);
  });

  it('in columns is read one column at a time, even if it is drawn across them', async () => {
    const columns = ['ferry', 'tram', 'coach'].map((name) => [
      `The first ${name} of the day leaves`,
      'from the north side and calls at',
      `every stop that a ${name} serves.`,
    ]);
    const drawn = [0, 1, 2].flatMap((line) =>
      columns.map((column, index) => at(50 + 170 * index, 600 - 12 * line, column[line])),
    );
    expect(await blocks(drawn.join(''))).toEqual(
      columns.map((column) => `paragraph: ${column.join(' ')}`),
    );
  });

  it('that is justified with wide spaces is no table', async () => {
    // The two lines end at the same place, and their wide spaces do not line up.
    const page =
      at(70, 600, '1111 1111 1111.') +
      at(155, 600, 'One 22') +
      at(70, 588, 'or 3333.') +
      at(119, 588, 'Two 4444 4444');
    expect(await blocks(page)).toEqual([
      'paragraph: 1111 1111 1111. One 22 or 3333. Two 4444 4444',
    ]);
  });

  it('keeps a footnote on a page of few lines', async () => {
    const page =
      at(70, 140, 'Records are kept.') + at(70, 90, 'Holds last longer.', 8) + at(290, 40, 1);
    expect(await blocks([page, linesAt(600, 'The end.')])).toContain(
      'paragraph: Holds last longer.',
    );
  });

  it('of numbered clauses is not named by the first of them', async () => {
    const page =
      at(70, 600, 'Article 3') +
      at(140, 600, 'Payment') +
      at(70, 586, '3.1') +
      at(140, 586, 'Fees are due.');
    expect(rowsOf(await read(page))).toEqual(['Article 3; Payment', '3.1; Fees are due.']);
  });

  it('runs on over a page break past a footnote', async () => {
    const foot = at(70, 123, 1, 5) + at(73, 120, '5 sites differ.', 8);
    expect(
      await blocks([linesAt(200, 'A badge expires after') + foot, linesAt(600, '90 days.')]),
    ).toEqual(['paragraph: A badge expires after 90 days.', 'paragraph: 1 5 sites differ.']);
  });
});

it('reads the values of a form with their labels', async () => {
  const field = (x, y, rest) =>
    `<< /Subtype /Widget /T (f${x}${y}) /Rect [${x} ${y - 3} ${x + (rest.includes('Btn') ? 10 : 100)} ${y + 9}] ${rest} >>`;
  const labels = [
    at(70, 600, 'Name:'),
    at(300, 600, 'Room:'),
    at(70, 560, 'Shift ____'),
    at(70, 520, 'Reason'),
    at(85, 470, 'Urgent'),
    at(70, 440, 'Code'),
  ];
  const fields = [
    field(110, 600, '/FT /Tx /V (Mill)'),
    field(340, 600, '/FT /Tx /V (12)'),
    field(110, 560, '/FT /Ch /Opt [[(n) (Night)]] /V (n)'),
    field(70, 506, '/FT /Tx /V (Repair)'),
    field(70, 470, '/FT /Btn /V /Off'),
    field(110, 440, '/FT /Tx /F 2 /V (unseen)'),
  ];
  expect(await blocks(labels.join(''), fields.join(' '))).toEqual([
    'paragraph: Name: Mill Room: 12',
    'paragraph: Shift: Night',
    'paragraph: Reason: Repair',
    'paragraph: ☐ Urgent',
    'paragraph: Code',
  ]);
});

it('reads the check boxes that a printed form draws, and no key of a chart', async () => {
  const box = (y, text) => `70 ${y - 1} 9 9 re S ${at(85, y, text)}`;
  const cross = rule(70, 579, 79, 588) + rule(70, 588, 79, 579);
  const key = '1 0 0 rg 70 539 9 9 re B 0 g ' + at(85, 540, 'Sales');
  expect(await blocks(box(600, 'Remote') + box(580, 'Local') + cross + key)).toEqual([
    'paragraph: ☐ Remote',
    'paragraph: ☒ Local',
    'paragraph: Sales',
  ]);
});

describe('a table', () => {
  const [x, y] = [(column) => 70 + 90 * column, (row) => 600 - 20 * row];
  const cells = (...rows) =>
    rows
      .flatMap((texts, row) =>
        texts.map((text, column) => text && at(x(column) + 5, y(row) - 14, text)),
      )
      .join('');
  const across = (row, from, to) => rule(x(from), y(row), x(to), y(row));
  const down = (column, from, to) => rule(x(column), y(from), x(column), y(to));

  it('has the merged cells that its rules show', async () => {
    const rules = [
      ...[0, 2, 3, 5].map((row) => across(row, 0, 3)),
      ...[1, 4].map((row) => across(row, 1, 3)),
      ...[down(0, 0, 5), down(3, 0, 5), down(1, 0, 2), down(1, 3, 5), down(2, 1, 2), down(2, 4, 5)],
    ];
    const text = cells(
      ['Site', 'Staff'],
      ['', 'day', 'night'],
      ['North'],
      ['', '4'],
      ['', '6', '2'],
    );
    expect(rowsOf(await read(text + at(75, 516, 'Oslo') + rules.join('')))).toEqual([
      'Site: Oslo (North); Staff day: 4; Staff night: 4',
      'Site: Oslo (North); Staff day: 6; Staff night: 2',
    ]);
  });

  it('is divided by its rules where its cells stand close', async () => {
    const rules = [
      ...[0, 1, 2].map((row) => across(row, 0, 2)),
      ...[0, 1, 2].map((column) => down(column, 0, 2)),
    ];
    const text = cells(['Seats', 'Rooms']) + at(147, 566, '40') + at(162, 566, '12');
    expect(rowsOf(await read(text + rules.join('')))).toEqual(['Seats: 40; Rooms: 12']);
  });

  it('with rules only between its groups repeats the name of each', async () => {
    const text = cells(
      ['Site', 'Line', 'Staff'],
      ['Oslo', 'A', '4'],
      ['', 'B', '6'],
      ['Bern', 'A', '1'],
      ['', 'B', '2'],
    );
    const rows = rowsOf(await read(text + across(1, 0, 3) + across(3, 0, 3)));
    expect([rows[1], rows[3]]).toEqual([
      'Site: Oslo; Line: B; Staff: 6',
      'Site: Bern; Line: B; Staff: 2',
    ]);
  });

  it('with no rules has its groups, and a header of two rows', async () => {
    const text = cells(
      ['Part', 'In', '', 'Out'],
      ['', 'min', 'max', 'min', 'max'],
      ['Summer'],
      ['Pump', '1V', '2V', '3V', '4V'],
      ['Winter'],
      ['Pump', '5V', '6V', '7V', '8V'],
    );
    expect(rowsOf(await read(text))).toEqual([
      'Part: Pump (Summer); In min: 1V; In max: 2V; Out min: 3V; Out max: 4V',
      'Part: Pump (Winter); In min: 5V; In max: 6V; Out min: 7V; Out max: 8V',
    ]);
  });

  const placed = (xs, rows) =>
    rows.flatMap((texts, row) =>
      texts.map((text, column) => text && at(xs[column], 600 - 13 * row, text)),
    );
  const SEATS = [
    ['Hall', 'Seats'],
    ['11111', '40'],
    ['2222', '60'],
  ];

  it.each([
    ['stand closer than a space', placed([70, 99.5], SEATS).join('')],
    [
      'are drawn column by column',
      [0, 2, 4, 1, 3, 5].map((cell) => placed([70, 170], SEATS)[cell]).join(''),
    ],
  ])('with no rules keeps cells apart that %s', async (_, page) => {
    expect(rowsOf(await read(page))).toEqual(['Hall: 11111; Seats: 40', 'Hall: 2222; Seats: 60']);
  });

  it('joins the lines of cells that wrap, if they are drawn line by line', async () => {
    const rows = [
      ['Code', 'Cause', 'Cure'],
      ['A', 'The disk is', 'Free some of'],
      ['', 'full.', 'it.'],
    ];
    expect(rowsOf(await read(placed([70, 150, 300], rows).join('')))).toEqual([
      'Code: A; Cause: The disk is full.; Cure: Free some of it.',
    ]);
  });

  it('gives no names to a row whose cells have run together', async () => {
    const document = await read(
      cells(['Part', 'Kind', 'Size'], ['Fan', 'A', '4'], ['A circulation pump for oil B', '', '6']),
    );
    expect(rowsOf(document)).toEqual([
      'Part: Fan; Kind: A; Size: 4',
      'A circulation pump for oil B; 6',
    ]);
    expect(document.warnings).toEqual([expect.stringContaining('has a table on page 1')]);
  });

  it('gives its values no names if its header stands between the columns', async () => {
    const header = at(75, 586, 'Part') + at(165, 586, 'Kind') + at(300, 586, 'Range');
    const document = await read(
      header + cells([], ['Pump', 'A', '1', '2'], ['Fan', 'B', '3', '4']),
    );
    expect(rowsOf(document).slice(1)).toEqual(['Pump; A; 1; 2', 'Fan; B; 3; 4']);
    expect(document.warnings).toEqual([
      expect.stringContaining('has a table on page 1 whose header'),
    ]);
  });
});
