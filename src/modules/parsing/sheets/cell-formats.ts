import type { Element } from 'domhandler';
import { format, isDateFormat } from 'numfmt';
import { attributeOf, childAt, childrenOf, isOn } from '../office/xml.js';

/** Excel shows these dates in the reader's own order, so they are given in the one that is clear. */
const [DATE, DATE_AND_TIME] = ['yyyy-mm-dd', 'yyyy-mm-dd hh:mm'];
/** The formats that a file names only by number (ECMA-376, part 1, 18.8.30). */
const BUILT_IN: Partial<Record<string, string>> = {
  ...{ 1: '0', 2: '0.00', 3: '#,##0', 4: '#,##0.00', 9: '0%', 10: '0.00%', 11: '0.00E+00' },
  ...{ 12: '# ?/?', 13: '# ??/??', 14: DATE, 15: 'd-mmm-yy', 16: 'd-mmm', 17: 'mmm-yy' },
  ...{ 18: 'h:mm AM/PM', 19: 'h:mm:ss AM/PM', 20: 'h:mm', 21: 'h:mm:ss', 22: DATE_AND_TIME },
  ...{ 37: '#,##0;(#,##0)', 38: '#,##0;(#,##0)', 39: '#,##0.00;(#,##0.00)' },
  ...{ 40: '#,##0.00;(#,##0.00)', 45: 'mm:ss', 46: '[h]:mm:ss', 47: 'mm:ss.0', 48: '##0.0E+0' },
  ...Object.fromEntries(
    [27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58].map((id) => [id, DATE]),
  ),
  ...Object.fromEntries([32, 33, 34, 35, 55, 56].map((id) => [id, 'h:mm:ss'])),
};
const DAYS_FROM_1900_TO_1904 = 1462;

export interface CellFormat {
  isBold: boolean;
  isStruck: boolean;
  font?: string;
  /** A number as the cell displays it. */
  show: (number: number) => string;
}

/** Reads a workbook's cell formats. A cell's style is an index into the result. */
export function cellFormats(styles: Element | undefined, countsFrom1904: boolean): CellFormat[] {
  const listed = (name: string) => childrenOf(childAt(styles, name));
  const own = new Map(
    listed('numFmts').map((entry) => [
      attributeOf(entry, 'numFmtId'),
      attributeOf(entry, 'formatCode'),
    ]),
  );
  const fonts = listed('fonts');
  return listed('cellXfs').map((style) => {
    const id = attributeOf(style, 'numFmtId') ?? '0';
    const pattern = own.get(id) ?? BUILT_IN[id];
    const font = fonts[Number(attributeOf(style, 'fontId'))];
    return {
      isBold: isOn(childAt(font, 'b')),
      isStruck: isOn(childAt(font, 'strike')),
      font: attributeOf(childAt(font, 'name')),
      show: (number) => shown(number, pattern, countsFrom1904),
    };
  });
}

/**
 * Writes a number with the 15 digits that Excel keeps, even where a narrow column would show fewer.
 */
export function plainNumber(number: number): string {
  return String(Number(number.toPrecision(15)));
}

function shown(number: number, pattern: string | undefined, countsFrom1904: boolean): string {
  if (!pattern || /^(?:general|@)$/i.test(pattern)) return plainNumber(number);
  try {
    const isDay = countsFrom1904 && isDateFormat(pattern) && !/\[[hms]+\]/i.test(pattern);
    return format(pattern, number + (isDay ? DAYS_FROM_1900_TO_1904 : 0), { nbsp: false });
  } catch {
    return plainNumber(number);
  }
}
