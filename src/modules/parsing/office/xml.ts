import type { Readable } from 'node:stream';
import { DomHandler, type Element, isTag } from 'domhandler';
import { Parser } from 'htmlparser2';
import { PARSING_LIMITS } from '../limits.js';
import { checkNesting, UnreadableDocument } from '../unreadable-document.js';

/** Office keeps text in these elements only. What stands between others is indentation. */
const HOLDS_TEXT = /(?:^|:)[tv]$/;

/** Reads a part while it is parsed. An element has its parents, and its siblings that were kept. */
export interface XmlListener {
  open?(element: Element, name: string): void;
  /** Returns whether it is done with the element, which is then dropped from the tree. */
  close(element: Element, name: string): boolean;
}

class PruningHandler extends DomHandler {
  /** How many elements the tree held when each open one started. */
  private readonly heldBefore: number[] = [];
  private held = 0;

  constructor(private readonly listener?: XmlListener) {
    super(null, { xmlMode: true });
  }

  override onopentag(name: string, attributes: Record<string, string>): void {
    checkNesting(this.tagStack.length);
    this.heldBefore.push(this.held++);
    if (this.held > PARSING_LIMITS.officeElements) {
      const reason = `has over ${PARSING_LIMITS.officeElements} elements in one piece. Simplify it.`;
      throw new UnreadableDocument('DOCUMENT_TOO_COMPLEX', reason);
    }
    super.onopentag(name, attributes);
    this.listener?.open?.(this.current, nameOf({ name }));
  }

  override onclosetag(): void {
    const element = this.current;
    const before = this.heldBefore.pop() ?? 0;
    super.onclosetag();
    if (!this.listener?.close(element, nameOf(element))) return;
    element.parent?.children.pop();
    this.held = before;
  }

  override ontext(data: string): void {
    if (this.isOpen && HOLDS_TEXT.test(this.current.name)) super.ontext(data);
  }

  override oncomment = () => undefined;
  override oncdatastart = () => undefined;
  override oncdataend = () => undefined;

  get isOpen(): boolean {
    return this.tagStack.length > 1;
  }

  private get current(): Element {
    return this.tagStack.at(-1) as Element;
  }
}

/** Throws if the part is cut short, which the parser by itself would let pass. */
export async function parseXml(part: Readable, listener?: XmlListener): Promise<Element> {
  const handler = new PruningHandler(listener);
  const parser = new Parser(handler, { xmlMode: true });
  const decoder = new TextDecoder();
  for await (const chunk of part) parser.write(decoder.decode(chunk as Buffer, { stream: true }));
  const root = handler.root.children.find(isTag);
  if (!root || handler.isOpen) throw new Error('The part is not XML.');
  return root;
}

/** An element's local name, without the prefix, which a program may choose freely. */
export function nameOf({ name }: { name: string }): string {
  return name.slice(name.indexOf(':') + 1);
}

export function parentOf({ parent }: Element): Element | undefined {
  return parent && isTag(parent) ? parent : undefined;
}

export function childrenOf(parent: Element | undefined, name?: string): Element[] {
  const children = parent?.children.filter(isTag) ?? [];
  return name ? children.filter((child) => nameOf(child) === name) : children;
}

export function childAt(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(
    (outer, name) =>
      outer?.children.find((child): child is Element => isTag(child) && nameOf(child) === name),
    parent,
  );
}

export function attributeOf(element: Element | undefined, name = 'val'): string | undefined {
  for (const key in element?.attribs) {
    if (nameOf({ name: key }) === name) return element.attribs[key];
  }
  return undefined;
}

export function isSet(element: Element | undefined, attribute: string): boolean {
  return /^(?:1|true)$/.test(attributeOf(element, attribute) ?? '');
}

/** Reads a toggle property, which is on if it is present, unless its value says otherwise. */
export function isOn(element: Element | undefined): boolean {
  return element !== undefined && !/^(?:0|false|off)$/.test(attributeOf(element) ?? '');
}
