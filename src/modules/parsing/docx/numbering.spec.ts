import { docxOf } from '../../../../test/support/office.js';
import { described, parse } from '../../../../test/support/parsed-blocks.js';
import { formatNumber } from './number-formats.js';

const level = (at, format, pattern) =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${pattern}"/></w:lvl>`;
const list = (id, rest = '') =>
  `<w:num w:numId="${id}"><w:abstractNumId w:val="0"/>${rest}</w:num>`;
const inList = (id, at) => `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${id}"/></w:numPr>`;
const p = (format, text) => `<w:p><w:pPr>${format}</w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;

it('numbers headings and clauses as Word does', async () => {
  const levels = [
    level(0, 'upperRoman', 'Part %1'),
    level(1, 'decimal', '%1.%2'),
    level(2, 'lowerLetter', '(%3)'),
  ];
  const restart = '<w:lvlOverride w:ilvl="1"><w:startOverride w:val="7"/></w:lvlOverride>';
  const heading = '<w:pStyle w:val="Heading1"/>';
  const body = [
    p(heading, 'Goods'),
    p(inList(1, 1), 'Ship.'),
    p(inList(1, 2), 'By sea.'),
    p(`${inList(1, 1)}<w:rPr><w:del/></w:rPr>`, ''),
    p(inList(2, 1), 'Insure.'),
    p(heading + inList(0, 0), 'Aside'),
    p(heading, 'Money'),
    p(inList(1, 1), 'Pay.'),
    p(inList(3, 1), 'Audit.'),
    p(inList(3, 1), 'Refund.'),
  ];
  const file = await docxOf(body.join(''), {
    numbering: `<w:abstractNum w:abstractNumId="0">${levels.join('')}</w:abstractNum>${list(1)}${list(2)}${list(3, restart)}`,
    styles:
      '<w:style w:styleId="Heading1"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>',
  });
  expect(described(await parse('a.docx', file))).toEqual([
    'heading: Part I Goods',
    'list-item: I.1 Ship.',
    'list-item: (a) By sea. < I.1 Ship.',
    'list-item: I.2 Insure.',
    'heading: Aside',
    'heading: Part II Money',
    'list-item: II.1 Pay.',
    'list-item: II.7 Audit.',
    'list-item: II.8 Refund.',
  ]);
});

it('gives the items of a plainly numbered list their numbers, as other formats do', async () => {
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}</w:abstractNum>${list(1)}`;
  const document = await parse(
    'a.docx',
    await docxOf(p(inList(1, 0), 'Stop.') + p(inList(1, 0), 'Go.'), { numbering }),
  );
  expect(described(document)).toEqual(['list-item: Stop.', 'list-item: Go.']);
  expect(document.blocks.map(({ number }) => number)).toEqual([1, 2]);
});

it('fills a cell that holds only its automatic number', async () => {
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', 'R-%1')}</w:abstractNum>${list(1)}`;
  const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${cell}</w:tc>`).join('')}</w:tr>`;
  const rows = row(p('', 'Id'), p('', 'Rule')) + row(p(inList(1, 0), ''), p('', 'Keep logs'));
  const document = await parse('a.docx', await docxOf(`<w:tbl>${rows}</w:tbl>`, { numbering }));
  expect(described(document).at(-1)).toBe('table-row: R-1 | Keep logs < Id | Rule');
});

it.each([
  [28, 'upperLetter', 'BB'],
  [49, 'lowerRoman', 'xlix'],
  [12, 'chineseCountingThousand', '十二'],
  [105, 'chineseCounting', '一百零五'],
  [12, 'ordinal', '12th'],
  [22, 'ordinal', '22nd'],
  [3, 'decimalEnclosedCircle', '③'],
])('writes %d in %s as %s', (number, format, written) => {
  expect(formatNumber(number, format)).toBe(written);
});
