import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | Date | null;

/** The words that may occur in text that a spreadsheet reads as a number, a date or a time. */
const PART_OF_VALUE =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?|[ap]m?|[etz]|[年月日时分秒上下午]+)$/i;
const CONSTANT = /^(?:true|false|#[a-z/\d]+[!?]|#n\/a)$/i;
/**
 * Matches the place before a formula inside a cell. A spreadsheet that splits at semicolons or tabs
 * ignores the quotes, and starts a new cell there.
 */
const BEFORE_INNER_FORMULA = /[\n\r\t;](?:[^\S\n\r\t]|")*(?=[=+\-@＝＋－＠])/g;

/** A date is written as its day in UTC. The byte order mark makes Excel read the file as UTF-8. */
export function toCsv(header: string[], rows: Cell[][]): string {
  return stringify([header, ...rows], {
    bom: true,
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
    cast: {
      date: (date) => date.toISOString().slice(0, 10),
      string: asText,
    },
  });
}

function asText(text: string): string {
  // Some spreadsheets skip leading space before they look for a formula.
  const cell = text.trimStart().replace(BEFORE_INNER_FORMULA, "$&'");
  return looksLikeValue(cell) ? `'${cell}` : cell;
}

/**
 * Whether a spreadsheet would convert the text even in quotes, as with "007", "1/2", "Mar-1" or
 * "TRUE".
 */
function looksLikeValue(text: string): boolean {
  const plain = text.normalize('NFKC').trim();
  const words = plain.match(/\p{L}+/gu) ?? [];
  return (
    CONSTANT.test(plain) || (/\d/.test(plain) && words.every((word) => PART_OF_VALUE.test(word)))
  );
}
