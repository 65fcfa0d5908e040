import type { Element } from 'domhandler';
import { attributeOf, childAt, childrenOf, isOn } from '../office/xml.js';

const MAX_STYLE_DEPTH = 32;
const NOTE_MARK = /^(?:foot|end)note (?:reference|anchor)$/i;

/**
 * Resolves formatting: that set on the text itself, then by its style, then by the styles that one
 * is based on.
 */
export class Styles {
  private readonly byId: Map<string | undefined, Element>;

  constructor(part: Element | undefined) {
    const styles = childrenOf(part, 'style');
    this.byId = new Map(styles.map((style) => [attributeOf(style, 'styleId') ?? '', style]));
  }

  /** Finds a property of a run, such as `b`. */
  ofRun(run: Element, paragraph: Element | undefined): (property: string) => Element | undefined {
    const sources = [run, ...this.characterStyles(run), ...this.paragraphStyles(paragraph)];
    const formats = sources.flatMap((source) => childAt(source, 'rPr') ?? []);
    return (property) => firstAt(formats, [property]);
  }

  ofParagraph(paragraph: Element, ...path: string[]): Element | undefined {
    return firstAt([paragraph, ...this.paragraphStyles(paragraph)], ['pPr', ...path]);
  }

  /** Whether a run's text is hidden or struck through. */
  hides(run: Element, paragraph: Element | undefined): boolean {
    const format = this.ofRun(run, paragraph);
    return ['vanish', 'strike', 'dstrike'].some((property) => isOn(format(property)));
  }

  isNoteMark(run: Element): boolean {
    return this.characterStyles(run).some((style) => NOTE_MARK.test(styleName(style) ?? ''));
  }

  /**
   * A paragraph's style name, in lower case. A file may use the id of a built-in style and not
   * define it.
   */
  nameOf(paragraph: Element): string {
    const id = attributeOf(childAt(paragraph, 'pPr', 'pStyle'));
    return (styleName(this.byId.get(id)) ?? id ?? '').toLowerCase();
  }

  private characterStyles(run: Element): Element[] {
    return this.styleChain(childAt(run, 'rPr', 'rStyle'));
  }

  private paragraphStyles(paragraph: Element | undefined): Element[] {
    return this.styleChain(childAt(paragraph, 'pPr', 'pStyle'));
  }

  private styleChain(reference: Element | undefined, depth = 0): Element[] {
    const style = this.byId.get(attributeOf(reference));
    if (!style || depth === MAX_STYLE_DEPTH) return [];
    return [style, ...this.styleChain(childAt(style, 'basedOn'), depth + 1)];
  }
}

function firstAt(sources: Element[], path: string[]): Element | undefined {
  for (const source of sources) {
    const found = childAt(source, ...path);
    if (found) return found;
  }
  return undefined;
}

function styleName(style: Element | undefined): string | undefined {
  return attributeOf(childAt(style, 'name'));
}
