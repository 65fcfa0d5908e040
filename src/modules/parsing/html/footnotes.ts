import { type AnyNode, type Element, isText } from 'domhandler';
import { textContent } from 'domutils';
import { childElements, lineOf } from './html-tree.js';

const NOTE_ROLE = /^doc-(?:noteref|backlink)$/;
const NOTE_TARGET = /#[\w.-]*?(?:fn|ftn|footnote|endnote|cite_(?:note|ref))/i;
const MARK = /^[\s[(]*(?:\d{1,3}|[a-z]|[*†‡^↑]|↩\ufe0e?\ufe0f?)[\s\])]*$/u;

/**
 * Whether an element links to a footnote, or back from one. Left in, it would turn "port 7401" into
 * 74011.
 */
export function isNoteMark(element: Element): boolean {
  const { name, attribs, next } = element;
  if (name === 'a' && NOTE_ROLE.test(attribs.role ?? '')) return true;
  // Asciidoctor numbers a note as `<a>1</a>. Text`, which reads well as it is.
  if (next && isText(next) && /^\. \S/.test(next.data) && attribs.href?.includes('ref_'))
    return false;
  if (name === 'a') {
    const isRaised = attribs.href !== undefined && holdsOnly(element, /^sup$/);
    return (isRaised || NOTE_TARGET.test(attribs.href ?? '')) && MARK.test(textContent(element));
  }
  if (name === 'sup' && holdsOnly(element, /^a$/))
    return childElements(element, /^a$/).every(isShortLink);
  const wraps = name === 'sup' || (name === 'span' && attribs.class === 'label');
  return wraps && childElements(element, /^a$/).some(isNoteMark) && MARK.test(textContent(element));
}

/** A raised link with a longer text is small print. */
const isShortLink = (link: Element) => 'href' in link.attribs && lineOf(link).length <= 8;

/**
 * Whether an element has only children of that name, apart from brackets and commas as in `[1, 2]`.
 */
function holdsOnly(element: Element, name: RegExp): boolean {
  const held = new Set<AnyNode>(childElements(element, name));
  const isFiller = (child: AnyNode) => /^[\s[\](),]*$/.test(lineOf(child));
  return held.size > 0 && element.children.every((child) => held.has(child) || isFiller(child));
}

/** Whether a list holds a page's footnotes, which do not belong to the paragraph before them. */
export function isNoteList(list: Element): boolean {
  const id = childElements(list, /^li$/)[0]?.attribs.id;
  return id !== undefined && NOTE_TARGET.test(`#${id}`);
}
