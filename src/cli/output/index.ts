export { oneLine, truncate } from './sanitise.js';
export { countOf, abbreviateList } from './phrases.js';
export {
  print,
  printError,
  printJson,
  printNote,
  printResult,
  style,
  type JsonOption,
} from './print.js';
export { ProgressBar, StatusLine } from './progress.js';
export { alignWithin, type Columns, fields, table } from './table.js';
