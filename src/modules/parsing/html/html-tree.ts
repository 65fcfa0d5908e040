import {
  type AnyNode,
  type ChildNode,
  type Document,
  DomHandler,
  type Element,
  isTag,
  isText,
  type ParentNode,
} from 'domhandler';
import { textContent } from 'domutils';
import { Parser, type ParserOptions } from 'htmlparser2';
import { joinLines } from '../rendering.js';
import { asExponent, asSubscript } from '../exponents.js';
import { checkNesting } from '../unreadable-document.js';

const BLOCK_TAG =
  /^(?:address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|form|h[1-6r]|header|hgroup|html|legend|li|main|[ou]l|p|pre|section|summary|table|t[dhr]|tbody|tfoot|thead)$/;
const STRUCK_TAG = /^(?:del|s|strike)$/;
/**
 * Matches `line-through` as a style or a class, but not a conditional class like
 * `hover:line-through`.
 */
const LINE_THROUGH = /(?:^|\s|decoration(?:-line)?:)line-through\b/i;
const SHIFTED = /vertical-align\s*:\s*(su[bp])/;

class ShallowDomHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    checkNesting(this.tagStack.length);
    super.onopentag(name, attributes);
  }
}

export function parseHtml(html: string, options?: ParserOptions): Document {
  const handler = new ShallowDomHandler();
  // XHTML, which DocBook writes, closes anchors as `<a id="x"/>`.
  new Parser(handler, { recognizeSelfClosing: true, ...options }).end(html);
  return handler.root;
}

export function setChildren(parent: ParentNode, children: ChildNode[]): void {
  parent.children = children;
  for (const [index, child] of children.entries()) {
    child.parent = parent;
    child.prev = children[index - 1] ?? null;
    child.next = children[index + 1] ?? null;
  }
}

export function isBlock(element: Element): boolean {
  return BLOCK_TAG.test(element.name);
}

export function classesOf(element: Element): string[] {
  return element.attribs.class?.toLowerCase().split(/\s+/) ?? [];
}

export function childElements(element: Element, name: RegExp): Element[] {
  return element.children.filter(isTag).filter((child) => name.test(child.name));
}

/** The text of a node on one line. Only blocks and line breaks add a space. */
export function lineOf(node: AnyNode): string {
  return joinLines(textOf(node));
}

function textOf(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node)) return '';
  const text = node.children.map(textOf).join('');
  return isBlock(node) || node.name === 'br' ? ` ${text} ` : (scriptOf(node) ?? text);
}

/** How a superscript or a subscript reads, unless that is as its plain text. */
export function scriptOf(element: Element): string | undefined {
  const { name, attribs, prev, next } = element;
  const position = name === 'span' ? SHIFTED.exec(attribs.style ?? '')?.[1] : name;
  if (!prev || (position !== 'sup' && position !== 'sub')) return undefined;
  const [before, text] = [textContent(prev), element.children.map(textOf).join('').trim()];
  if (position === 'sup') return asExponent(before, text);
  return asSubscript(before, text, next ? textContent(next) : '');
}

export function isStruck({ name, attribs }: Pick<Element, 'name' | 'attribs'>): boolean {
  return (
    STRUCK_TAG.test(name) || LINE_THROUGH.test(`${attribs.style ?? ''} ${attribs.class ?? ''}`)
  );
}

/**
 * The text of a code block. Highlighters end a line with a newline, a `<br>` or an element for each
 * line.
 */
export function codeOf(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node)) return '';
  const code = scriptOf(node) ?? node.children.map(codeOf).join('');
  return node.name === 'br' || (isBlock(node) && !code.endsWith('\n')) ? `${code}\n` : code;
}
