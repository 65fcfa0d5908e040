import { parse } from 'csv-parse/sync';
import { type Cell, toCsv } from './to-csv.js';

const readBack = (cells: Cell[]) =>
  (
    parse(
      toCsv(
        ['a'],
        cells.map((cell) => [cell]),
      ),
      { bom: true },
    ) as string[][]
  )
    .slice(1)
    .flat();

describe('a cell of a CSV', () => {
  it.each(['=1+1', '+SUM(A1)', '-2+x', '@cmd', '＝1+1', '007', '1/2', '3e5'])(
    'keeps %s from being calculated',
    (text) => {
      expect(readBack([text])).toEqual([`'${text}`]);
    },
  );

  it('finds a formula after leading space', () => {
    expect(readBack(['\n =1+1'])).toEqual(["'=1+1"]);
  });

  it.each([
    'TRUE',
    'false ',
    '#N/A',
    'Mar-1',
    '1 March 2026',
    'SEPT2',
    '3 PM',
    '3月1日',
    '¥5',
    '１２',
  ])('keeps %s from being converted', (text) => {
    expect(readBack([text])).toEqual([`'${text}`]);
  });

  it('finds a formula wherever a spreadsheet might start a cell', () => {
    expect(readBack(['a\n=1\r\n @b;+2\t"-3'])).toEqual(["a\n'=1\r\n '@b;'+2\t\"'-3"]);
  });

  it('leaves words that only resemble a value', () => {
    const texts = ['May', 'True or false?', 'Marker 1'];
    expect(readBack(texts)).toEqual(texts);
  });

  it('leaves other text, numbers and days as they are', () => {
    const text = '如何 "配置",\nx=1; y-2';
    expect(readBack([text, '502 error', 0.5, new Date('2026-01-31T23:00Z')])).toEqual([
      text,
      '502 error',
      '0.5',
      '2026-01-31',
    ]);
  });
});
