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

/** Whether a first row that nothing marks is a header. Two columns often hold facts instead. */
export function namesColumns(cells: string[]): boolean {
  const [, value = ''] = cells;
  return cells.length !== 2 || !/\d|@|[.。]$/.test(value);
}

/** Whether a line is short and unfinished enough to name a thing rather than say something. */
export function readsAsName(line: string): boolean {
  return line.length > 0 && line.length <= 100 && !/[.,;:!?。，；：！？]$/.test(line);
}
