import type { Element } from 'domhandler';
import { findAll, findOne, textContent } from 'domutils';
import { linearised } from '../office/equations.js';
import { cellOf, type FlowItem, type Paragraph } from '../office/flow.js';
import { inFont, ParagraphRuns } from '../office/runs.js';
import { attributeOf, childAt, childrenOf, isSet, nameOf } from '../office/xml.js';
import { spanCount } from '../tables/table-model.js';

/** The placeholders that a template repeats on every slide. */
const TEMPLATE_PLACEHOLDER = /^(?:dt|ftr|hdr|sldNum|sldImg)$/;

/** The text of a slide, or of its notes, in the order of its shapes. A title is a heading. */
export function slideFlow(slide: Element | undefined, { isNotes = false } = {}): FlowItem[] {
  function flowOf(shape: Element): FlowItem[] {
    const name = nameOf(shape);
    const [properties] = childrenOf(shape);
    if (isSet(childAt(properties, 'cNvPr'), 'hidden')) return [];
    if (name === 'AlternateContent') return childrenOf(properties).flatMap(flowOf);
    if (name === 'grpSp') return childrenOf(shape).flatMap(flowOf);
    if (name === 'graphicFrame') return tableOf(childAt(shape, 'graphic', 'graphicData', 'tbl'));
    const placeholder = childAt(properties, 'nvPr', 'ph');
    const role = placeholder && (attributeOf(placeholder, 'type') ?? 'body');
    if (TEMPLATE_PLACEHOLDER.test(role ?? '')) return [];
    const paragraphs = paragraphsOf(childAt(shape, 'txBody'), role === 'body' && !isNotes);
    if (role !== 'title' && role !== 'ctrTitle') return paragraphs;
    return [{ kind: 'heading', level: 1, text: cellOf(paragraphs).text }];
  }
  return childrenOf(childAt(slide, 'cSld', 'spTree')).flatMap(flowOf);
}

/** The texts of a SmartArt diagram. */
export function diagramFlow(data: Element | undefined): FlowItem[] {
  return childrenOf(childAt(data, 'ptLst')).flatMap((point) =>
    paragraphsOf(childAt(point, 't'), true),
  );
}

export function hasChart(slide: Element): boolean {
  return findOne((inner) => nameOf(inner) === 'chart', slide.children) !== null;
}

function tableOf(table: Element | undefined): FlowItem[] {
  const rows = childrenOf(table, 'tr').map((row) => ({
    cells: childrenOf(row, 'tc')
      .filter((cell) => !isSet(cell, 'hMerge') && !isSet(cell, 'vMerge'))
      .map((cell) => ({
        ...cellOf(paragraphsOf(childAt(cell, 'txBody'), false)),
        colspan: spanCount(attributeOf(cell, 'gridSpan')),
        rowspan: spanCount(attributeOf(cell, 'rowSpan')),
      })),
  }));
  return table ? [{ kind: 'table', rows }] : [];
}

/** In the body of a slide, a paragraph has a bullet unless it says otherwise. */
function paragraphsOf(body: Element | undefined, hasBullets: boolean): Paragraph[] {
  return childrenOf(body, 'p').flatMap((paragraph): Paragraph[] => {
    const runs = new ParagraphRuns();
    for (const child of childrenOf(paragraph)) addRun(runs, child);
    const format = childAt(paragraph, 'pPr');
    const bullet = childrenOf(format)
      .map(nameOf)
      .find((name) => /^bu(?:None|Char|AutoNum|Blip)$/.test(name));
    const kind = (bullet ? bullet !== 'buNone' : hasBullets) ? 'item' : 'text';
    const { text, isBold } = runs;
    return text.trim()
      ? [{ kind, text, isBold, level: Number(attributeOf(format, 'lvl') ?? 0) }]
      : [];
  });
}

function addRun(runs: ParagraphRuns, run: Element): void {
  const format = childAt(run, 'rPr');
  if (nameOf(run) === 'br') runs.add('\n');
  for (const equation of findAll((inner) => nameOf(inner) === 'oMath', run.children)) {
    runs.addFormula(linearised(equation, () => false));
  }
  if (/^(?:sng|dbl)Strike$/.test(attributeOf(format, 'strike') ?? '')) return;
  const rise = Number.parseInt(attributeOf(format, 'baseline') ?? '', 10);
  const shift = rise > 0 ? 'superscript' : rise < 0 ? 'subscript' : undefined;
  const symbols = attributeOf(childAt(format, 'sym'), 'typeface');
  const text = textContent(childrenOf(run, 't')).replace(/[\uf020-\uf0ff]/g, (sign) =>
    inFont(sign, symbols),
  );
  runs.add(inFont(text, attributeOf(childAt(format, 'latin'), 'typeface')), {
    shift,
    isBold: isSet(format, 'b'),
  });
}
