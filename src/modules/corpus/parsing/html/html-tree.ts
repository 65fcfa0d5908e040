import { type AnyNode, type Document, DomHandler, type Element, isTag, isText } from 'domhandler';
import { textContent } from 'domutils';
import { Parser } from 'htmlparser2';
import { joinLines } from '../../documents/rendering.js';
import { checkNesting } from '../unreadable-document.js';

const BLOCK_TAG =
  /^(?:address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|form|h[1-6r]|header|hgroup|html|legend|li|main|[ou]l|p|pre|section|summary|table|t[dhr]|tbody|tfoot|thead)$/;

class ShallowDomHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    checkNesting(this.tagStack.length);
    super.onopentag(name, attributes);
  }
}

export function parseHtml(html: string): Document {
  const handler = new ShallowDomHandler();
  // XHTML, which DocBook writes, closes anchors as `<a id="x"/>`.
  new Parser(handler, { recognizeSelfClosing: true }).end(html);
  return handler.root;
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
  return isBlock(node) || node.name === 'br' ? ` ${text} ` : exponentMark(node) + text;
}

/** Keeps 2<sup>31</sup> from reading as 231. */
export function exponentMark(element: Element): string {
  if (element.name !== 'sup' || !/^[-−+]?\d+$/.test(textContent(element))) return '';
  return element.prev && isText(element.prev) && /\d$/.test(element.prev.data) ? '^' : '';
}

/** Highlighters end a line with a newline, a `<br>` or an element for each line. */
export function codeOf(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node)) return '';
  const code = node.children.map(codeOf).join('');
  return node.name === 'br' || (isBlock(node) && !code.endsWith('\n')) ? `${code}\n` : code;
}
