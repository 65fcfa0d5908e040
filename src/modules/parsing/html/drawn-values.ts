import { type AnyNode, type Element, isTag, isText, type ParentNode, Text } from 'domhandler';
import { findOne, textContent } from 'domutils';
import { checkBox, type Icon, iconValue, inlineIconValue, UNREAD_PICTURE } from '../icons.js';
import { inFont } from '../office/runs.js';
import { childElements, classesOf, isBlock, setChildren } from './html-tree.js';
import { isMath, mathText } from './mathml.js';
import { cellsOf, isLayout, rowsOf } from './table-grid.js';

/** The hidden check boxes with which themes open their menus and tabs. */
const TOGGLE = /toggle|(?:^|\s)__|\btabs?[-_\d]/i;
/** These fonts draw an icon in place of its name. */
const LIGATURE_FONT = /^material-(?:icons|symbols)/;
const SYMBOL_FONT = /^(?:Wingdings(?: [23])?|Webdings|Symbol)\b/;
const ICON_CLASS = /icon|^(?:fa|bi|mdi)-|^twemoji$/;
const SPACER = /(?:spacer|blank|pixel|clear)\.(?:gif|png)$/i;
const FOR_SCREEN_READERS = /^(?:sr-only|visually-?hidden|screen-reader-text)$/;

/** Replaces formulas, check boxes and icons with text that gives their value. */
export function spellOutValues(parent: ParentNode): void {
  if (isTag(parent) && parent.name === 'table' && !isLayout(parent)) {
    for (const cell of rowsOf(parent).flatMap(cellsOf)) {
      const value = iconsIn(cell) || (holdsOnlyPicture(cell) ? UNREAD_PICTURE : '');
      if (value) setChildren(cell, [new Text(value)]);
    }
  }
  const children = parent.children.map((child) => {
    if (!isTag(child)) return child;
    const value = drawnValue(child);
    if (value) return new Text(value);
    spellOutValues(child);
    return child;
  });
  if (children.some((child, at) => child !== parent.children[at])) setChildren(parent, children);
  if (isTag(parent)) spellOutState(parent);
}

/** The value of a cell's icons, if the cell holds no text. */
export function iconsIn(cell: ParentNode): string {
  if (cell.children.some(hasText)) return '';
  const values = (node: AnyNode): string[] => {
    if (!isTag(node) || isMath(node) || node.name === 'input') return [];
    const label = iconValue({ label: iconOf(node).label });
    return label ? [label] : node.children.flatMap(values);
  };
  const labels = new Set(cell.children.flatMap(values));
  if (labels.size > 0) return [...labels].join(' ');
  // A style sheet may draw the mark from a class of the cell itself.
  const named = findOne((inner) => markOf(inner) !== '', isTag(cell) ? [cell] : cell.children);
  return named ? markOf(named) : '';
}

function holdsOnlyPicture({ children }: Element): boolean {
  const isPicture = (element: Element) =>
    element.name === 'img'
      ? !SPACER.test(element.attribs.src ?? '')
      : element.name === 'svg' || classesOf(element).some((own) => ICON_CLASS.test(own));
  if (children.some(hasText)) return false;
  return findOne(isPicture, children) !== null && findOne(isMath, children) === null;
}

function markOf(element: Element): string {
  const text = element.attribs['aria-hidden'] === 'true' ? textContent(element) : '';
  const { label, names } = iconOf(element);
  const isCell = /^t[dh]$/.test(element.name);
  return iconValue({ label: isCell ? '' : label, names }) || inlineIconValue(text, '');
}

/** The text of a formula, symbol, date, check box or yes/no icon. Empty for any other element. */
export function drawnValue(element: Element): string {
  const { name, attribs, prev, next } = element;
  if (isMath(element)) return mathText(element);
  if (name === 'script' && attribs.type?.startsWith('math/tex')) return textContent(element);
  const font = SYMBOL_FONT.exec(
    attribs.face ?? /font-family:\s*["']?([^;,]*)/.exec(attribs.style ?? '')?.[1] ?? '',
  );
  if (font && !isBlock(element)) return inFont(textContent(element), font[0]);
  if (name === 'time' && element.children.length === 0) return attribs.datetime ?? '';
  if (name === 'input' && /^(?:checkbox|radio)$/i.test(attribs.type ?? '')) {
    const isToggle = TOGGLE.test(`${attribs.class} ${attribs.id} ${attribs.name}`);
    return isToggle || 'hidden' in attribs ? '' : ` ${checkBox('checked' in attribs)} `;
  }
  if (name !== 'img' && name !== 'svg' && (attribs.role !== 'img' || hasText(element))) return '';
  const beside = [prev, next].map((node) => (node && isText(node) ? node.data : '')).join(' ');
  const verdict = inlineIconValue(iconOf(element).label, beside);
  return verdict && ` ${verdict} `;
}

/** Adds a check box to a task item, and reveals the MathML that MediaWiki hides. */
function spellOutState(element: Element): void {
  const { name, attribs, parent } = element;
  const inTaskList =
    name === 'li' && parent && isTag(parent) && classesOf(parent).includes('inline-task-list');
  if (inTaskList || attribs.role === 'checkbox') {
    const isTicked = attribs['aria-checked'] === 'true' || classesOf(element).includes('checked');
    setChildren(element, [new Text(`${checkBox(isTicked)} `), ...element.children]);
  }
  // MediaWiki hides its MathML, and shows a picture of it.
  if (attribs.class?.includes('mwe-math-mathml')) delete attribs.style;
}

function iconOf(element: Element): Icon {
  const { name, attribs } = element;
  const isSpoken = classesOf(element).some((own) => FOR_SCREEN_READERS.test(own));
  const inner = isSpoken ? [element] : name === 'svg' ? childElements(element, /^title$/) : [];
  const labels = [attribs.alt, attribs['aria-label'], textContent(inner), attribs.title];
  const names = [...classesOf(element), attribs.src ?? '', attribs['data-icon'] ?? ''];
  if (name === 'use') names.push((attribs.href ?? attribs['xlink:href'] ?? '').replace(/.*#/, ''));
  if (isLigature(element)) names.push(textContent(element).trim());
  // Material for MkDocs gives an icon its shortcode for a title.
  const shortcode = /^:[\w-]+:$/.exec(attribs.title ?? '');
  if (shortcode) return { names: shortcode };
  return { label: labels.find(Boolean), names };
}

function isLigature(element: Element): boolean {
  return classesOf(element).some((own) => LIGATURE_FONT.test(own));
}

function hasText(node: AnyNode): boolean {
  if (isText(node)) return /\S/.test(node.data);
  if (!isTag(node) || node.name === 'svg') return false;
  if (node.name === 'input') return true;
  if (isLigature(node) && iconValue(iconOf(node))) return false;
  if (classesOf(node).some((own) => FOR_SCREEN_READERS.test(own))) return false;
  return node.attribs['aria-hidden'] !== 'true' && node.children.some(hasText);
}
