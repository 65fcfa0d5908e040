import type { Report } from '../../../src/client/index.js';
import { confidenceLevelOf, sourcesOf } from '../../../src/common/answers/index.js';
import { element } from '../answer/element';
import { renderAnswer } from '../answer/render-answer';
import { icon } from './icons';
import { limitationsOf } from './limitations';
import { quoteLink, visibleLines } from './quote-link';
import type { Texts } from './texts';

type Citation = Report['leads'][number];

const NEW_TAB = { target: '_blank', rel: 'noreferrer' };

export function reportView(report: Report, t: Texts): HTMLElement[] {
  const leads = passageList(
    t.leads,
    report.leads.map((lead) => passage([lead], [], t)),
  );
  if (report.claims.length === 0) {
    const words = [element('strong', [t.noAnswer]), element('p', [t.rephrase])];
    return [element('div', words, { class: 'notice' }), ...leads];
  }

  const level = confidenceLevelOf(report);
  const isDoubtful = level === 'closest_match';
  const sources = sourcesOf(report.claims);
  const answer = element('div', renderAnswer(report, undefined, t.language), { class: 'answer' });
  for (const marker of answer.querySelectorAll<HTMLAnchorElement>('a[data-source]')) {
    const source = sources[Number(marker.dataset.source) - 1];
    if (source) marker.href = quoteLink([source]) ?? marker.href;
  }
  return [
    ...(isDoubtful ? [element('p', [t.closestMatch], { class: 'notice doubt' })] : []),
    answer,
    ...(level === 'likely' ? [element('p', [t.likely], { class: 'aside' })] : []),
    ...limitationsOf(report, t.language).map(({ text, lang }) =>
      element('p', [text], { class: 'aside', lang }),
    ),
    ...passageList(t.sources, bySection(sources, t)),
    ...(isDoubtful ? leads : []),
  ];
}

/** One row for all the quotes from a section. */
function bySection(sources: Citation[], t: Texts): HTMLElement[] {
  const keyOf = (it: Citation) => JSON.stringify([it.scope, it.documentId, it.headings, it.page]);
  return [...new Set(sources.map(keyOf))].map((key) => {
    const quoted = sources.filter((source) => keyOf(source) === key);
    const numbers = quoted.map((source) => sources.indexOf(source) + 1);
    return passage(quoted, numbers, t);
  });
}

function passageList(heading: string, rows: HTMLElement[]): HTMLElement[] {
  if (rows.length === 0) return [];
  return [element('h4', [heading]), element('ul', rows, { class: 'passages' })];
}

/** A document that has no address shows its quote here instead. */
function passage(quoted: Citation[], numbers: number[], t: Texts): HTMLElement {
  const trail = [...new Set(quoted.flatMap(({ title, headings }) => [title, ...headings]))];
  const lines = quoted.flatMap(({ quote }) => visibleLines(quote));
  const label = [element('strong', [trail.join(' › ')])];
  if (numbers.length === 0) label.push(element('small', [lines.join(' ')]));
  if (quoted.some(({ ocr }) => ocr)) label.push(element('small', [t.ocr]));
  const row = [
    ...numbers.map((number) => element('span', [String(number)], { class: 'number' })),
    element('span', label, { class: 'trail', dir: 'auto' }),
  ];
  const href = quoteLink(quoted);
  if (href) {
    const warning = element('span', [t.newTab], { class: 'spoken' });
    return element('li', [element('a', [...row, warning, icon('link')], { href, ...NEW_TAB })]);
  }
  const quote = element('blockquote', [lines.join('\n')], { dir: 'auto' });
  return element('li', [element('details', [element('summary', row), quote])]);
}
