import { CALLOUT_LABEL } from './text-patterns.js';

const PROMPT =
  /^(?:(?:click|tap)(?: here)?(?: (?:to|for))? ?)?(?:(?:expand|show|view|see|read|open|toggle) ?)?(?:more ?)?(?:details|description|me)?[.:…]*$|^(?:点击)?(?:展开|查看)?(?:详情|更多)?$/i;

/** Whether the title of a tab, a fold or a box says what it holds, as "Click to expand" does not. */
export function isDescriptiveTitle(title: string): boolean {
  return !PROMPT.test(title) && !CALLOUT_LABEL.test(title);
}
