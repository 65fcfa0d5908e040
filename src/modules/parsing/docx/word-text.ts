import type { Element } from 'domhandler';
import { checkBox } from '../icons.js';
import type { FlowItem } from '../office/flow.js';
import type { ParagraphRuns } from '../office/runs.js';
import { attributeOf, childAt, isOn, nameOf, parentOf, type XmlListener } from '../office/xml.js';
import { checkPieces } from '../unreadable-document.js';
import type { Numbering } from './numbering.js';
import type { Styles } from './styles.js';
import { type DocumentFacts, WordParagraph } from './word-paragraph.js';
import { WordTable } from './word-table.js';

/**
 * The children of these elements are read as soon as they end, so they are dropped from the tree.
 */
const CONTAINER =
  /^(?:body|p|tbl|tr|tc|sdtContent|txbxContent|hyperlink|ins|del|move(?:To|From)|smartTag|customXml|fldSimple|(?:foot|end)notes?)$/;
/** Tracked deletions, the reading of a ruby, and the copy of a shape for older programs. */
const HIDDEN_ELEMENT = /^(?:del|moveFrom|rt|Fallback)$/;

/** Reads a text part of a DOCX as it is parsed, holding the XML of no more than one run. */
export class WordTextReader implements XmlListener {
  /** The body's items, and then those of each open cell, note or paragraph with text boxes. */
  private readonly flows: FlowItem[][] = [[]];
  private readonly paragraphs: WordParagraph[] = [];
  private readonly tables: WordTable[] = [];
  /** The text of a paragraph whose end is a tracked deletion, which joins it to the next. */
  private pendingRuns: ParagraphRuns | undefined;
  private equations = 0;
  private pieces = 0;

  constructor(
    private readonly styles: Styles,
    private readonly numbering: Numbering,
    private readonly facts: DocumentFacts,
  ) {}

  get flow(): FlowItem[] {
    return this.flows.at(-1) ?? [];
  }

  open(element: Element, name: string): void {
    if (name === 'oMath') this.equations++;
    else if (name === 'tbl') this.tables.push(new WordTable());
    else if (name === 'altChunk') this.facts.hasEmbeddedParts = true;
    else if (/^(?:p|tc|footnote|endnote)$/.test(name)) this.flows.push([]);
    if (name !== 'p') return;
    this.paragraphs.push(new WordParagraph(element, this.styles, this.facts, this.pendingRuns));
    this.pendingRuns = undefined;
  }

  close(element: Element, name: string): boolean {
    if (name === 'oMath') this.equations--;
    if (this.equations > 0) return false;
    this.read(element, name);
    const parent = parentOf(element);
    if (name === 'r') return true;
    // The properties of a paragraph's mark or of a row may say that it is deleted.
    return !!parent && !name.endsWith('Pr') && CONTAINER.test(nameOf(parent));
  }

  private read(element: Element, name: string): void {
    const paragraph = this.paragraphs.at(-1);
    switch (name) {
      case 'r':
        if (this.isShown(element)) paragraph?.addRun(element, boxAround(element));
        break;
      case 'oMath':
        if (!this.isShown(element)) break;
        // Only the equations of one display stay side by side in the tree, each on its own line.
        if (childAt(parentOf(element), name) !== element) paragraph?.runs.add('\n');
        paragraph?.addEquation(element);
        break;
      case 'p':
        this.endParagraph(element);
        break;
      case 'tc': {
        const content = this.flows.pop() ?? [];
        checkPieces(++this.pieces);
        if (this.isShown(element)) this.tables.at(-1)?.addCell(element, rowOf(element), content);
        break;
      }
      case 'tr':
        if (!childAt(element, 'trPr', 'del')) this.tables.at(-1)?.endRow(element);
        break;
      case 'tbl':
        this.add(this.tables.pop()?.finish());
        break;
      case 'footnote':
      case 'endnote':
        this.endNote(`${name} ${attributeOf(element, 'id')}`);
    }
  }

  private endParagraph(element: Element): void {
    const [paragraph, boxes] = [this.paragraphs.pop(), this.flows.pop()];
    if (!paragraph || !this.isShown(element)) return;
    if (childAt(element, 'pPr', 'rPr', 'del')) this.pendingRuns = paragraph.runs;
    else {
      const item = paragraph.finish(this.numbering, this.tables.length > 0);
      if (item) this.flow.push(item);
      if (item && this.tables.length === 0) checkPieces(++this.pieces);
    }
    this.add(boxes);
  }

  private endNote(key: string): void {
    const [first, ...rest] = this.flows.pop() ?? [];
    if (!first || !this.facts.notes.has(key)) return;
    this.add([first.kind === 'table' ? first : { ...first, kind: 'note' }, ...rest]);
  }

  private add(items: FlowItem[] = []): void {
    for (const item of items) this.flow.push(item);
  }

  private isShown(element: Element): boolean {
    for (let outer = parentOf(element); outer; outer = parentOf(outer)) {
      const name = nameOf(outer);
      if (HIDDEN_ELEMENT.test(name) || (name === 'tr' && childAt(outer, 'trPr', 'del')))
        return false;
      if (name === 'r' && this.styles.hides(outer, undefined)) return false;
      // A content control that nobody has filled in shows its prompt. A cell in one still counts.
      const isPrompt = name === 'sdt' && isOn(childAt(outer, 'sdtPr', 'showingPlcHdr'));
      if (isPrompt && nameOf(element) !== 'tc') return false;
    }
    return true;
  }
}

function rowOf(inner: Element): Element | undefined {
  const outer = parentOf(inner);
  return !outer || nameOf(outer) === 'tr' ? outer : rowOf(outer);
}

/**
 * The state of a check box is in its settings, and the character that shows it may be any. Word
 * wraps a box around its run, or around the paragraph or cell that holds only that.
 */
function boxAround(run: Element): string | undefined {
  let outer = parentOf(run);
  while (outer && /^(?:p|tc|sdtContent)$/.test(nameOf(outer))) outer = parentOf(outer);
  const box = childAt(outer, 'sdtPr', 'checkbox');
  return box && checkBox(isOn(childAt(box, 'checked')));
}
