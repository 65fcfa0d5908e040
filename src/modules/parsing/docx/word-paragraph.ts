import type { Element } from 'domhandler';
import { findOne, textContent } from 'domutils';
import { EQUATION } from '../formulas.js';
import { checkBox, inlineIconValue, UNREAD_PICTURE } from '../icons.js';
import { looksLikeName } from '../text-patterns.js';
import { linearised } from '../office/equations.js';
import type { Paragraph } from '../office/flow.js';
import { inFont, pictureValue, ParagraphRuns } from '../office/runs.js';
import { attributeOf, childAt, childrenOf, isOn, nameOf } from '../office/xml.js';
import type { Numbering } from './numbering.js';
import type { Styles } from './styles.js';

const LISTING_STYLE = /^(?:toc|table of figures$|index )/;
const STEP_LABEL = /^\d{1,6}[.)、]$/;
const KIND_BY_STYLE: [RegExp, Paragraph['kind']][] = [
  [/^definition term$/, 'term'],
  [/^definition$/, 'definition'],
  [/^(?:(?:source )?code|code block|html preformatted|preformatted text)$/, 'code'],
];

/** What reading a document's text has revealed, apart from its words. */
export interface DocumentFacts {
  /** The notes that it refers to, as in `footnote 2`. */
  notes: Set<string>;
  hasPictures: boolean;
  hasEmbeddedParts: boolean;
}

/** Collects what Word shows of one paragraph, run by run. */
export class WordParagraph {
  private icon = '';
  private hasPicture = false;
  /** For each open field, whether its hidden instruction code is still being read. */
  private readonly fields: boolean[] = [];

  constructor(
    readonly element: Element,
    private readonly styles: Styles,
    private readonly facts: DocumentFacts,
    readonly runs = new ParagraphRuns(),
  ) {}

  /** `box` is the check box that the run's one character stands for, if it is in one. */
  addRun(run: Element, box?: string): void {
    const isHidden = this.styles.hides(run, this.element);
    const format = this.styles.ofRun(run, this.element);
    const font = this.styles.isNoteMark(run) ? null : attributeOf(format('rFonts'), 'ascii');
    const appearance = { shift: shiftOf(format), isBold: isOn(format('b')) };
    for (const child of childrenOf(run)) {
      const isShown = !isHidden && !this.fields.at(-1);
      const text = isShown ? this.textOf(child, font) : '';
      this.runs.add(box && [...text].length === 1 ? box : text, appearance);
      if (nameOf(child) === 'fldChar') this.markField(attributeOf(child, 'fldCharType'));
    }
  }

  addEquation(equation: Element): void {
    this.runs.addFormula(linearised(equation, (run) => this.styles.hides(run, this.element)));
  }

  /** Builds the paragraph. Undefined if it shows nothing, or is a line of a table of contents. */
  finish(numbering: Numbering, inTable: boolean): Paragraph | undefined {
    const { element, runs } = this;
    const icon = this.icon || (inTable && this.hasPicture ? UNREAD_PICTURE : '');
    const style = this.styles.nameOf(element);
    const written = runs.text;
    const isBlank = !written.trim();
    const isHidden = isBlank && isOn(this.styles.ofParagraph(element, 'rPr', 'vanish'));
    const listed = isHidden ? undefined : numbering.next(element);
    const styled = KIND_BY_STYLE.find(([name]) => name.test(style))?.[1];
    // A table's column of numbers is often made of empty paragraphs that Word counts.
    const label = isBlank && !inTable ? '' : (listed?.label ?? '');
    if (LISTING_STYLE.test(style) || (isBlank && !icon && !label && styled !== 'code'))
      return undefined;
    const verdict = icon && !isBlank && inlineIconValue(icon, written);
    const level = this.headingLevel(style, !inTable && !isBlank && looksLikeName(written.trim()));
    const isItem = listed !== undefined || /^list (?:bullet|number)/.test(style);
    const kind = level === undefined ? (styled ?? (isItem ? 'item' : 'text')) : 'heading';
    const number =
      kind === 'item' && !inTable && STEP_LABEL.test(label)
        ? Number.parseInt(label, 10)
        : undefined;
    const text = [number === undefined && label, verdict, written].filter(Boolean).join(' ');
    return {
      kind,
      text,
      number,
      level: level ?? listed?.level,
      isBold: runs.isBold && !isBlank,
      icon,
    };
  }

  /** The title is level 0. An outline level counts only if the text `mayBeHeading`. */
  private headingLevel(style: string, mayBeHeading: boolean): number | undefined {
    if (style === 'title') return 0;
    const [isHeading, digit] = /^heading ?([1-6])?$/.exec(style) ?? [];
    if (isHeading) return Number(digit ?? 1);
    if (!mayBeHeading || style === 'subtitle') return undefined;
    const level = Number(attributeOf(this.styles.ofParagraph(this.element, 'outlineLvl'))) + 1;
    return level <= 6 ? level : undefined;
  }

  private markField(type: string | undefined): void {
    const wasCode = type === 'begin' ? undefined : this.fields.pop();
    if (type === 'begin') this.fields.push(true);
    else if (type === 'separate' && wasCode) this.fields.push(this.fields.at(-1) ?? false);
  }

  /** `font` is null in the mark of a footnote, whose text is left out. */
  private textOf(child: Element, font: string | undefined | null): string {
    const name = nameOf(child);
    switch (name) {
      case 't':
        return font === null ? '' : inFont(textContent(child).replaceAll('\n', ' '), font);
      case 'sym': {
        const code = Number.parseInt(attributeOf(child, 'char') ?? '', 16);
        return code ? inFont(String.fromCharCode(code), attributeOf(child, 'font')) : '';
      }
      case 'br':
        return /^(?:page|column)$/.test(attributeOf(child, 'type') ?? '') ? '\t' : '\n';
      case 'cr':
        return '\n';
      case 'tab':
      case 'ptab':
        return '\t';
      case 'noBreakHyphen':
        return '-';
      case 'fldChar':
        return formValue(childAt(child, 'ffData'));
      case 'footnoteReference':
      case 'endnoteReference':
        this.facts.notes.add(`${name.replace('Reference', '')} ${attributeOf(child, 'id')}`);
        return '';
      case 'AlternateContent':
        return (
          childrenOf(child)
            .map((version) =>
              childrenOf(version)
                .map((inner) => this.textOf(inner, font))
                .join(''),
            )
            .find(Boolean) ?? ''
        );
      case 'drawing':
      case 'pict':
      case 'object':
        return this.drawing(child);
      default:
        return '';
    }
  }

  private drawing({ children }: Element): string {
    if (findOne(({ attribs }) => /^Equation\./.test(attribs.ProgID ?? ''), children))
      return EQUATION;
    const find = (name: RegExp) => findOne((inner) => name.test(nameOf(inner)), children);
    if (!find(/^(?:blip|imagedata)$/)) return '';
    this.facts.hasPictures = true;
    this.hasPicture = true;
    const { descr, title, alt } = find(/^(?:docPr|shape)$/)?.attribs ?? {};
    this.icon ||= pictureValue([descr, title, alt].find(Boolean));
    return '';
  }
}

/**
 * Whether a run is raised or lowered. LibreOffice writes that as an offset, not as an alignment.
 */
function shiftOf(format: (property: string) => Element | undefined): string | undefined {
  const alignment = attributeOf(format('vertAlign'));
  if (alignment && alignment !== 'baseline') return alignment;
  const halfPoints = Number.parseInt(attributeOf(format('position')) ?? '', 10);
  return halfPoints >= 4 ? 'superscript' : halfPoints <= -2 ? 'subscript' : undefined;
}

/** A check box or a drop-down list of the older kind keeps its value in its settings. */
function formValue(settings: Element | undefined): string {
  const [box, list] = [childAt(settings, 'checkBox'), childAt(settings, 'ddList')];
  if (box) return checkBox(isOn(childAt(box, 'checked') ?? childAt(box, 'default')));
  const chosen = Number(attributeOf(childAt(list, 'result') ?? childAt(list, 'default')) ?? 0);
  return attributeOf(childrenOf(list, 'listEntry')[chosen]) ?? '';
}
