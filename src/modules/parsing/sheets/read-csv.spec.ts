import { blocksOf, parse, rowsOf } from '../../../../test/support/parsed-blocks.js';

const rows = async (text) => rowsOf(await parse('a.csv', text));

it.each([
  'Part,Price,Note\nPump,"1,5",Big\nFan,2,',
  'Part;Price;Note\r\nPump;1,5;Big\r\n;;\r\nFan;2;\r\n',
  'Part,Price,Note\n\u001b[32mPump\u001b[0m,"1,5",Big\nFan,2,',
  'Part\tPrice\tNote\nPump\t1,5\tBig\nFan\t2\t',
  'sep=|\nPart|Price|Note\nPump|1,5|Big\nFan|2|',
  'Stock list\n\nPart, Price, Note\n"Pump", "1,5", "Big"\nFan, 2, ',
])('reads each row of %j with its header', async (text) => {
  expect(await rows(text)).toEqual(['Part: Pump; Price: 1,5; Note: Big', 'Part: Fan; Price: 2']);
});

it('gives a second table its own header', async () => {
  expect(await blocksOf('a.csv', 'Part,Price\nPump,5\n\nSites\nSite,Staff\nOslo,4')).toEqual([
    'table-header: Part | Price',
    'table-row: Pump | 5 < Part | Price',
    'paragraph: Sites',
    'table-header: Site | Staff < Sites',
    'table-row: Oslo | 4 < Site | Staff',
  ]);
});

it('takes no row that only lacks values for the name of a group', async () => {
  expect((await rows('Site,Staff\nOslo,1\nOslo,\nBern,2\nBern,3\nBern,4')).at(-1)).toBe(
    'Site: Bern; Staff: 4',
  );
});

it('warns of a row with more cells than its header', async () => {
  const { warnings } = await parse('a.csv', 'Part,Note,Price\nFan,Small,2\nPump,Big, red,5');
  expect(warnings).toEqual([expect.stringContaining('has rows with more or fewer cells')]);
});

it.each([
  ['Part,Note\nPump,"Big', 'DOCUMENT_DAMAGED'],
  ['a,'.repeat(300), 'DOCUMENT_TOO_COMPLEX'],
])('refuses a bad file (case %#)', async (text, code) => {
  await expect(parse('a.csv', text)).rejects.toHaveProperty('code', code);
});
