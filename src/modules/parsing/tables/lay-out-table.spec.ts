import { docxOf } from '../../../../test/support/office.js';
import { blocksOf, described, parse, rowsOf } from '../../../../test/support/parsed-blocks.js';

const lines = (...all) => all.join('\n');
const word = (...rows) => {
  const cell = (written) => {
    const [text, format = ''] = [written].flat();
    return `<w:tc><w:tcPr>${format}</w:tcPr><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`;
  };
  return docxOf(
    `<w:tbl>${rows.map((row) => `<w:tr>${row.map(cell).join('')}</w:tr>`).join('')}</w:tbl>`,
  );
};
const across = (text, columns = 2) => [text, `<w:gridSpan w:val="${columns}"/>`];
const down = (text) => [text, '<w:vMerge w:val="restart"/>'];
const COVERED = ['', '<w:vMerge/>'];
const read = async (extension, content) => rowsOf(await parse(`a.${extension}`, await content));

describe('merged cells', () => {
  const HTML = `<table><tr><th>Site<th>Line<th>Day<th>Night
    <tr><td rowspan=2>Oslo<td>A<td colspan=2>4 staff<tr><td>B<td>6 staff<td>2 staff</table>`;
  const GRID = lines(
    '+------+------+---------+---------+',
    '| Site | Line | Day     | Night   |',
    '+======+======+=========+=========+',
    '| Oslo | A    | 4 staff           |',
    '|      +------+---------+---------+',
    '|      | B    | 6 staff | 2       |',
    '|      |      |         | staff   |',
    '+------+------+---------+---------+',
  );

  it.each([
    ['html', HTML],
    ['md', HTML],
    ['md', GRID],
    ['rst', GRID],
    ['txt', GRID],
    ['adoc', '|===\n|Site |Line |Day |Night\n\n.2+|Oslo |A 2+|4 staff\n|B |6 staff |2 staff\n|==='],
    [
      'docx',
      word(
        ['Site', 'Line', 'Day', 'Night'],
        [down('Oslo'), 'A', across('4 staff')],
        [COVERED, 'B', '6 staff', '2 staff'],
      ),
    ],
  ])('hold for every row and column that they cover in %s (case %#)', async (extension, table) => {
    expect(await read(extension, table)).toEqual([
      'Site: Oslo; Line: A; Day: 4 staff; Night: 4 staff',
      'Site: Oslo; Line: B; Day: 6 staff; Night: 2 staff',
    ]);
  });

  it('are shown even where the source of a row has no room between its cells', async () => {
    const table = '|===\n|A |B |C |D\n\n.2+|a .2+|b .2+|c |100\n|200\n|===';
    expect((await read('adoc', table))[1]).toBe('A: a; B: b; C: c; D: 200');
  });

  it('end with their part of an HTML table', async () => {
    const table =
      '<table><thead><tr><th rowspan=9>A<th>B</thead><tbody><tr><td rowspan=0>a<td>1<tr><td>2';
    expect(await read('html', table)).toEqual(['A: a; B: 1', 'A: a; B: 2']);
  });
});

describe('group rows', () => {
  const html = (open) =>
    `<table><tr><th>Limit<th>Value<tr>${open}Trial<tr><td>Seats<td>3<tr>${open}Paid<tr><td>Seats<td>90</table>`;

  it.each([
    ['html', html('<th colspan=2>')],
    ['html', html('<td colspan=100>')],
    ['md', html('<th colspan=2>')],
    ['md', '|Limit|Value|\n|-|-|\n|**Trial**||\n|Seats|3|\n|**Paid:**||\n|Seats|90|'],
    ['md', '|Limit|Value|\n|-|-|\n|Trial|\n|Seats|3|\n|Paid|\n|Seats|90|'],
    ['adoc', '|===\n|Limit |Value\n\n2+h|Trial\n|Seats| 3\n2+|Paid\n|Seats| 90\n|==='],
    [
      'rst',
      '===== =====\nLimit Value\n===== =====\nTrial\n-----------\nSeats 3\nPaid\n-----------\nSeats 90\n===== =====',
    ],
    [
      'docx',
      word(
        ['Limit', 'Value'],
        [across('Trial')],
        ['Seats', '3'],
        [across('Paid')],
        ['Seats', '90'],
      ),
    ],
  ])('name the rows below them in %s (case %#)', async (extension, table) => {
    expect(await read(extension, table)).toEqual([
      'Limit: Seats (Trial); Value: 3',
      'Limit: Seats (Paid); Value: 90',
    ]);
  });

  it('nest, and may each have the header again', async () => {
    const part = (name, seats) =>
      `<tr><th colspan=2>${name}<tr><th>Limit<th>Value<tr><td>Seats<td>${seats}`;
    expect(
      await read(
        'html',
        `<table><tr><th colspan=2>EU${part('Trial', 3)}${part('Paid', 90)}<tr><th colspan=2>US${part('Paid', 70)}`,
      ),
    ).toEqual([
      'Limit: Seats (EU, Trial); Value: 3',
      'Limit: Seats (EU, Paid); Value: 90',
      'Limit: Seats (US, Paid); Value: 70',
    ]);
  });

  it('are not rows that only lack values', async () => {
    expect(await read('md', '|Flag|Default|\n|-|-|\n|quiet||\n|depth|3|')).toEqual([
      'Flag: quiet',
      'Flag: depth; Default: 3',
    ]);
  });

  it('are not a title, a note, or a description under each row', async () => {
    const row = (name, about) => `<tr><td>${name}<td>text<tr><td colspan=2>${about}`;
    const table = `<table><tr><th colspan=2>Fields<tr><th>Name<th>Type${row('id', 'The key')}${row('url', 'The link')}`;
    expect(await blocksOf('a.html', table)).toEqual([
      'paragraph: Fields',
      'table-header: Name | Type < Fields',
      'table-row: id | text < Name | Type',
      'paragraph: The key',
      'table-row: url | text < Name | Type',
      'paragraph: The link',
    ]);
  });
});

describe('a header of two rows', () => {
  const DATA = ['Pump', '1 V', '2 V', '3 V', '4 V'];

  it.each([
    [
      'html',
      `<table><tr><th rowspan=2>Part<th colspan=2>In<th colspan=2>Out<tr><td>min<td>max<td>min<td>max<tr><td>${DATA.join('<td>')}`,
    ],
    ['md', `|Part|In||Out||\n|-|-|-|-|-|\n||min|max|min|max|\n|${DATA.join('|')}|`],
    [
      'adoc',
      `[%header,cols=5]\n|===\n.2+|Part 2+|In 2+|Out\n|min |max |min |max\n|${DATA.join(' |')}\n|===`,
    ],
    [
      'rst',
      lines(
        '==== === === === ===',
        'Part In      Out',
        '---- ------- -------',
        '     min max min max',
        '==== === === === ===',
        DATA.join(' '),
        '==== === === === ===',
      ),
    ],
    [
      'docx',
      word(
        [down('Part'), across('In'), across('Out')],
        [COVERED, 'min', 'max', 'min', 'max'],
        DATA,
      ),
    ],
    ['docx', word(['', across('In'), across('Out')], ['Part', 'min', 'max', 'min', 'max'], DATA)],
  ])('names each column from both in %s (case %#)', async (extension, table) => {
    expect(await read(extension, table)).toEqual([
      'Part: Pump; In min: 1 V; In max: 2 V; Out min: 3 V; Out max: 4 V',
    ]);
  });

  it('is not a header with a wide cell over data', async () => {
    const table = word(
      ['Part', across('Colours')],
      ['Pump', 'red', 'blue'],
      ['Fan', 'grey', 'tan'],
    );
    expect((await read('docx', table))[0]).toBe('Part: Pump; Colours: red; Colours: blue');
  });
});

it('pairs no value with a header once the cells of a table have shifted', async () => {
  const document = await parse('a.adoc', '|===\n|Plan |Seats\n\n|Trial\n|Paid |90\n|===');
  expect(described(document).join()).not.toContain('table-header');
  expect(document.warnings).toEqual([expect.stringContaining('cells do not fill its rows')]);
});

it('refuses merged cells that repeat past the limit on text', async () => {
  const table = `<table><tr><th>a<th>b<tr><td rowspan=0>${'x'.repeat(100_000)}${'<tr><td>1'.repeat(200)}`;
  await expect(parse('a.html', table)).rejects.toHaveProperty('code', 'DOCUMENT_TOO_LARGE');
});

describe('a second row of the header that nothing marks', () => {
  it.each([
    ['Part,Weight\n,kg\nPump,12', 'Part: Pump; Weight kg: 12'],
    [
      'Part,Weight,Length\nName,(kg),mm\nPump,12,4',
      'Part Name: Pump; Weight (kg): 12; Length mm: 4',
    ],
    ['Site,2030,\nName,Q1,Q2\nOslo,2,9', 'Site Name: Oslo; 2030 Q1: 2; 2030 Q2: 9'],
    ['Plan,Read,,\n,p50,p99,\nBasic,2,9,', 'Plan: Basic; Read p50: 2; Read p99: 9'],
    ['Item,Facts,\nPart,Price,Note\nFan,2,Big', 'Item Part: Fan; Facts Price: 2; Facts Note: Big'],
    ['Plan,Latency,\n,50%,99%\nBasic,2,9', 'Plan: Basic; Latency 50%: 2; Latency 99%: 9'],
    ['Part,Size,,Weight\n,W,H,kg\nFan,1,2,3', 'Part: Fan; Size W: 1; Size H: 2; Weight kg: 3'],
    [
      'Plan,Lead,Lead,Aide,Aide\nPlan,Name,Team,Name,Team\nA,Ann,Ops,Bo,QA',
      'Plan: A; Lead Name: Ann; Lead Team: Ops; Aide Name: Bo; Aide Team: QA',
    ],
  ])('is joined to the first in %j', async (table, row) => {
    expect(await read('csv', table)).toEqual([row]);
  });

  it('is no first row of data that has words for its figures', async () => {
    expect(await read('csv', 'Site,Staff,Rooms\nOslo,none,unknown\nBern,3,4')).toHaveLength(2);
  });

  it('is known by its bold type, as the first is', async () => {
    const table =
      '<table><tr><td><b>Plan</b><td colspan=2><b>Seats</b><tr><td><td><b>Soft</b><td><b>Hard</b><tr><td>A<td>1<td>2</table>';
    expect(await read('html', table)).toEqual(['Plan: A; Seats Soft: 1; Seats Hard: 2']);
  });
});

describe('a cell that is left out', () => {
  it('repeats the name above where only that tells the rows apart', async () => {
    const rows = await read('csv', 'Site,Line,Staff\nOslo,A,1\n,B,〃\nBern,A,3\n,B,4');
    expect([rows[1], rows[3]]).toEqual([
      'Site: Oslo; Line: B; Staff: 1',
      'Site: Bern; Line: B; Staff: 4',
    ]);
  });

  it('stays empty where it may only have no value', async () => {
    const rows = await read(
      'csv',
      'Short,Long,Default\n-a,--all,no\n,--big,no\n-c,--cut,3\n,--dry,no',
    );
    expect(rows[1]).toBe('Long: --big; Default: no');
  });
});

it.each([
  ['html', '<table><thead><tr><th>Part<th>Note<tbody><tr><td><p>Fan<td><p>Big, red</table>'],
  [
    'html',
    '<div role=table><div role=row><span role=columnheader>Part</span><span role=columnheader>Note</span></div><div role=row><span role=cell>Fan</span><span role=cell>Big, red</span></div></div>',
  ],
  ['rst', '.. csv-table::\n   :header: "Part", "Note"\n\n   Fan, "Big, red"'],
  ['adoc', '[%header,format=csv]\n|===\nPart,Note\nFan,"Big, red"\n|==='],
])('reads the rarer ways to write a table in %s (case %#)', async (extension, table) => {
  expect(await read(extension, table)).toEqual(['Part: Fan; Note: Big, red']);
});

it.each([
  ['html', '<i class="fa-solid fa-xmark"></i>', '✗'],
  ['html', '<span class="material-icons">check_circle</span>', '✓'],
  ['html', '<svg><use href="/all.svg#icon-check"/></svg>', '✓'],
  ['html', '<img src="green_tick_16.png">', '✓'],
  ['html', '<img src="health-check.png">', '[picture]'],
  ['html', '<span aria-hidden="true">✔</span>', '✔'],
  ['html', '<font face="Wingdings">û</font>', '✗'],
  ['md', '<CheckIcon />', '✓'],
  ['md', '{{< icon "cross" >}}', '✗'],
])('reads the cell in %s of %s as %s', async (extension, cell, value) => {
  const table =
    extension === 'md'
      ? `| Part | Free |\n|---|---|\n| Fan | ${cell} |`
      : `<table><tr><th>Part<th>Free<tr><td>Fan<td>${cell}</table>`;
  expect(await read(extension, table)).toEqual([`Part: Fan; Free: ${value}`]);
});
