import { type ChildNode, Element, isCDATA, isTag, type ParentNode, Text } from 'domhandler';
import { findOne, textContent } from 'domutils';
import { checkBox, iconValue } from '../icons.js';
import { childElements, setChildren } from './html-tree.js';

const BLOCK = /^ac:(?:layout.*|rich-text-body|adf-content)$/;
/** Settings, prompts that only an editor sees, and second copies for old editors. */
const HIDDEN_ELEMENT =
  /^ac:(?:parameter|placeholder|task-(?:id|uuid|status)|adf-(?:attribute|fallback))$/;
const CODE_MACRO = /^(?:code|noformat)$/;
const INCLUDING_MACRO = /^(?:include|excerpt-include|multiexcerpt-include)$/;
const INCLUDES_WARNING =
  'includes other Confluence pages, whose text is not in the file and was not read.';

export function isStorageFormat(html: string): boolean {
  return html.includes('<ac:');
}

/** Rewrites Confluence's storage format as the HTML that it shows. Returns any warnings. */
export function renderMacros(page: ParentNode): string[] {
  const warnings = new Set<string>();
  function render(parent: ParentNode): void {
    const children = parent.children.flatMap((child) => {
      if (isCDATA(child)) return new Text(textContent(child));
      if (!isTag(child)) return child;
      if (INCLUDING_MACRO.test(child.attribs['ac:name'] ?? '')) warnings.add(INCLUDES_WARNING);
      const shown = shownAs(child);
      if (shown && isTag(shown)) render(shown);
      return shown ?? [];
    });
    setChildren(parent, children);
  }
  render(page);
  return [...warnings];
}

function shownAs(element: Element): ChildNode | undefined {
  const { name, attribs, children } = element;
  if (HIDDEN_ELEMENT.test(name)) return undefined;
  if (BLOCK.test(name)) return new Element('div', {}, children);
  switch (name) {
    case 'ac:structured-macro':
    case 'ac:macro':
      return macro(element);
    case 'ac:task-list':
      return new Element('ul', {}, children);
    case 'ac:task': {
      const isDone = textContent(childElements(element, /^ac:task-status$/)).trim() === 'complete';
      return new Element('li', {}, [new Text(`${checkBox(isDone)} `), ...children]);
    }
    case 'ac:emoticon': {
      const label = attribs['ac:emoji-fallback'];
      const mark = iconValue({ names: [attribs['ac:name'] ?? ''] });
      const shown = label?.startsWith(':') === false ? label : mark;
      return shown ? new Text(shown) : new Element('img', {});
    }
    case 'ac:image':
      return new Element('img', { alt: attribs['ac:alt'] ?? '' });
    case 'ac:link': {
      if (childElements(element, /link-body$/).length > 0) return element;
      const target = findOne(({ name }) => name.startsWith('ri:'), children)?.attribs;
      const user = childElements(element, /^ri:user$/).length > 0 ? '[a user]' : '';
      return new Text(target?.['ri:content-title'] ?? target?.['ri:filename'] ?? user);
    }
    default:
      return element;
  }
}

function macro(element: Element): ChildNode {
  const name = element.attribs['ac:name'] ?? '';
  const parameters = childElements(element, /^ac:parameter$/);
  const parameter = (wanted: string) =>
    textContent(parameters.filter(({ attribs }) => attribs['ac:name'] === wanted));
  const body = childElements(element, /-body$/);
  if (name === 'excerpt' && parameter('hidden') === 'true') return new Text('');
  if (body.length === 0) return new Text(parameter(name === 'jira' ? 'key' : 'title'));
  const title = [new Text(parameter('title'))];
  if (CODE_MACRO.test(name) || body[0]?.name === 'ac:plain-text-body') {
    return new Element('div', {}, [new Element('p', {}, title), new Element('pre', {}, body)]);
  }
  return new Element('details', {}, [new Element('summary', {}, title), ...body]);
}
