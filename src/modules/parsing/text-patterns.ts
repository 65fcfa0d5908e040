/** The title of a call-out box, which says nothing by itself. */
export const CALLOUT_LABEL =
  /^(?:\[!\w+\]|note|tip|hint|important|warning|caution|danger|attention|info|注意|提示|重要|警告|小心|备注|注)[:：]?$/i;

/** The title of a table of contents. */
export const CONTENTS_LABEL =
  /^(?:(?:table of )?contents|topics|on this page|in this (?:article|section)|list of (?:tables|figures|examples)|目录|目次|表格清单|插图清单)[:：]?$/i;

/** A bullet or a number that opens a list item, with the space after it. */
export const LIST_MARKER = /^(?:[-*+–]\s+|[•◦▪‣●○■\uf0b7\uf0a7]\s*|(?:\d{1,3}|#)[.)]\s+|\d{1,3}、)/;

/** A line that opens with a code or a setting, such as `ERR-1042: …` or `port = 5432`. */
export const ENTRY =
  /^[*`]{0,2}(?:[\w.-]{1,60}[*`]{0,2}(?::[*\s]|[：=\t]| [=–—-] )|[A-Z]{1,12}[-_]?\d{2,8}\b)/;

export const SENTENCE_END = /[.:!?。：！？]["'”’)）]?$/;

/** This cap keeps a paragraph of many lines from being searched again at each line. */
const MAX_RUN_LENGTH = 4000;

/** Whether a line break ends the paragraph whose text so far is `run`. */
export function endsAtBreak(run: string): boolean {
  const ended = /[.!?。！？]\s*$/.test(run.slice(-8));
  return ended || run.length > MAX_RUN_LENGTH || ENTRY.test(run.trimStart());
}

/** An amount, a code, an address, a yes or no, and a sentence. */
const KINDS_OF_VALUE = [
  /^[-+~<>≤≥$€£¥]?\d[\d.,:/-]*(?: ?[\p{L}%/]{1,7})?(?<!bit)$/u,
  /^[A-Z]{1,12}[-_]?\d{2,8}$/,
  /\w@\w|:\/\//,
  /^(?:yes|no|true|false|是|否)$/i,
  / \p{L}{4,20}\.$|。$/u,
];
/** The number of a clause, which a tab sets apart from its text. */
const CLAUSE =
  /^(?:(?:Article|Section|Clause|Part|Step|§) ?[\dIVX.]+|[\dIVX]+(?:\.\d+)+\.?|\(\w{1,4}\)|第.{1,5}[条章节])$/;
/** Numbers that do name columns: years, or a series such as `64 256 1K`. */
const SCALE = /^(?:(?:(?:19|20)\d\d ){2,}|(?:\d+[KMG]? ){3,})$/;

/**
 * Whether an unmarked first row is a header. It is data if it has the same kind of value as the row
 * below, or if it looks like a name and a value.
 */
export function looksLikeHeader(cells: string[], below: string[] = []): boolean {
  const [, ...rest] = cells;
  if (rest.length === 1 && /\d|@|[.。]$/.test(rest.join(''))) return false;
  if (rest.length === 1 && CLAUSE.test(cells[0] ?? '')) return false;
  const names = SCALE.test(`${rest.join(' ')} `) ? cells.slice(0, 1) : cells;
  return !names.some((cell, column) =>
    KINDS_OF_VALUE.some((kind) => kind.test(cell) && kind.test(below[column] ?? '')),
  );
}

/** Whether a line is short and unpunctuated enough to be a name or a title, not a sentence. */
export function looksLikeName(line: string): boolean {
  return line.length > 0 && line.length <= 100 && !/[.,;:!?。，；：！？]$/.test(line);
}
