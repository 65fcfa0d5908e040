// This folder needs only a DOM and answer.css, so any page or web component can show an answer.
import {
  type AnswerBlock,
  type Answered,
  blocksOf,
  type Inline,
} from '../../../src/common/answers/index.js';
import { COPIED_SHOWN_MS, copyText } from './copy-text';
import { element } from './element';

/** Opens one of the answer's sources, counted from 1. Without it, a marker links to its page. */
export type OpenSource = (number: number) => void;

const ENGLISH = {
  warning: 'Warning',
  also: 'May also answer it',
  cut: '… more in the source',
  source: 'Source',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Not copied',
};
const WORDS: Record<'en' | 'zh', typeof ENGLISH> = {
  en: ENGLISH,
  zh: {
    warning: '警告',
    also: '也可能是答案',
    cut: '…更多内容见来源',
    source: '来源',
    copy: '复制',
    copied: '已复制',
    copyFailed: '复制失败',
  },
};

/**
 * Document text only ever becomes text nodes. Markers, captions and buttons are drawn by the style
 * sheet from `data-label`, so that a selection copies the answer's own words and nothing else.
 */
export function renderAnswer(
  report: Answered,
  openSource?: OpenSource,
  language: keyof typeof WORDS = 'en',
): Node[] {
  const words = WORDS[language];
  const blocks = blocksOf(report);
  const cuts: HTMLElement[] = [];

  function renderBlock(block: AnswerBlock): HTMLElement {
    switch (block.kind) {
      case 'paragraph':
      case 'heading':
        return renderLine(block.kind === 'heading' ? 'h2' : 'p', block.inlines);
      case 'code':
        return renderCode(block.text, block.language, words);
      case 'list': {
        const items = block.items.map((item) => element('li', item.map(renderBlock)));
        if (block.start === null) return element('ul', items);
        return element('ol', items, { start: String(block.start) });
      }
      case 'table': {
        const row = (tag: string, cells: Inline[][]) =>
          element(
            'tr',
            cells.map((cell) => renderLine(tag, cell)),
          );
        const head = block.header.flat().length > 0 ? [row('th', block.header)] : [];
        const body = block.rows.map((cells) => row('td', cells));
        const table = element('table', [element('thead', head), element('tbody', body)]);
        return element('div', [table], { class: 'answer-table', tabindex: '0' });
      }
      case 'warning':
        return element('div', block.blocks.map(renderBlock), {
          class: 'answer-warning',
          role: 'note',
          'aria-label': words.warning,
        });
      case 'rule':
        return element('p', [words.also], { class: 'answer-also' });
    }
  }

  function renderLine(tag: string, inlines: Inline[]): HTMLElement {
    return element(tag, inlines.map(renderInline), { dir: 'auto' });
  }

  function renderInline(inline: Inline, at: number, line: Inline[]): Node | string {
    if (inline.kind === 'code') return element('code', [inline.text]);
    if (inline.kind === 'text') {
      return line[at + 1]?.kind === 'source' ? inline.text.trimEnd() : inline.text;
    }
    const tag = openSource ? 'button' : inline.url ? 'a' : 'span';
    const link = {
      button: { type: 'button' },
      a: { href: inline.url ?? '', target: '_blank', rel: 'noreferrer' },
      span: { role: 'note' },
    }[tag];
    if (inline.kind !== 'source') {
      const cut = element(tag, [], { class: 'answer-cut', ...labelled(words.cut), ...link });
      cuts.push(cut);
      return cut;
    }
    const number = String(inline.number);
    const marker = element(tag, [], {
      class: 'marker',
      ...labelled(number, `${words.source} ${number}`),
      'data-source': number,
      ...link,
    });
    // A cut belongs to the claim that the next marker ends.
    for (const opener of [marker, ...cuts.splice(0)])
      opener.addEventListener('click', () => openSource?.(inline.number));
    return marker;
  }

  return blocks.map(renderBlock);
}

function renderCode(text: string, language: string, words: typeof ENGLISH): HTMLElement {
  const copy = element('button', [], { type: 'button', 'aria-live': 'polite' });
  const say = (label: string) => (copy.dataset.label = copy.ariaLabel = label);
  say(words.copy);
  copy.addEventListener('click', () => {
    void copyText(text).then((copied) => {
      say(copied ? words.copied : words.copyFailed);
      setTimeout(say, COPIED_SHOWN_MS, words.copy);
    });
  });
  const caption = element('figcaption', [copy], { 'data-label': language });
  const code = element('pre', [element('code', [text])], { tabindex: '0' });
  return element('figure', [caption, code], { class: 'answer-code' });
}

function labelled(shown: string, spoken = shown) {
  return { 'data-label': shown, 'aria-label': spoken };
}
