import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import { isBlock, lineOf } from './html-tree.js';

const TITLE_TAG = /^(?:h[1-6]|dt|th|summary)$/;
const COPY = /^(?:copy|copied|复制)/i;
/** How many siblings are checked. A button has few, and checking all would take quadratic time. */
const MAX_NEIGHBOURS = 8;

/** Whether a button's label is read: it is a whole title, as in an accordion, or in a sentence. */
export function isContentButton(button: Element): boolean {
  let outer = button;
  let parent = parentOf(outer);
  while (parent && !isBlock(parent) && parent.children.length === 1) {
    outer = parent;
    parent = parentOf(outer);
  }
  if (parent?.name === 'pre' || parent?.name === 'code') return false;
  const [before, after] = [hasWords(outer.prev), hasWords(outer.next)];
  if (before && after) return true;
  if (parent && TITLE_TAG.test(parent.name)) {
    const others = parent.children.slice(0, MAX_NEIGHBOURS).filter((child) => child !== outer);
    return !others.some((child) => /\p{L}/u.test(lineOf(child)));
  }
  return (before || after) && !COPY.test(lineOf(button));
}

function parentOf({ parent }: Element): Element | undefined {
  return parent && isTag(parent) ? parent : undefined;
}

function hasWords(node: AnyNode | null): boolean {
  return node !== null && isText(node) && /[\p{L}.。]/u.test(node.data);
}
