import { Anchors } from '../anchors.js';
import { docutilsId } from '../text/docutils-ids.js';
import { NAMED_ANCHOR } from './paragraph-lines.js';

/** How a site generator makes the id of a heading. */
export interface AnchorRule {
  slugs: keyof typeof SLUGS;
  /** What MkDocs is told to put between words. */
  separator?: string;
}

/** `{#id}`, `{ #id .class }`, `{: #id}`, and MDX's comment that holds `#id`. */
const EXPLICIT_ANCHOR = /\{(?::|\/\*)? *(?:\.[\w-]+ +){0,9}#([^\s{}*]{1,300})[^{}]{0,300}\}/;
/** Material for MkDocs draws these as icons. */
const ICON = /:(?:material|fontawesome|octicons|simple)-[\w-]+:/g;
const EMOJI = /(?<!\S):[a-z_+][\w+-]{0,40}:(?!\S)/g;

function github(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
}

function wordsOf(title: string): string {
  return title
    .replace(ICON, '')
    .replace(/[^\p{L}\p{N}_\s-]/gu, '')
    .trim();
}

function pythonMarkdown(title: string, separator: string): string {
  const gap = separator === '_' ? /[_\s]+/g : separator === '-' ? /[-\s]+/g : /\s+/g;
  return wordsOf(title).toLowerCase().replace(gap, separator);
}

function pymdownx(title: string, separator: string): string {
  return title
    .replace(ICON, '')
    .trim()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', separator);
}

function hugo(title: string): string {
  return github(title.replace(/[\p{M}\p{No}\p{Nl}]/gu, '')) || 'heading';
}

function ascii(title: string): string {
  return title.normalize('NFKD').replace(/\P{ASCII}/gu, '');
}

const SLUGS = {
  github,
  docusaurus: github,
  mkdocs: (title: string, separator: string) => pythonMarkdown(ascii(title), separator),
  'mkdocs-unicode': pythonMarkdown,
  pymdownx: (title: string, separator: string) => pymdownx(title.toLowerCase(), separator),
  'pymdownx-cased': pymdownx,
  hugo,
  'hugo-ascii': (title: string) => hugo(ascii(title)),
  blackfriday: (title: string) => (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-'),
  vitepress: (title: string) =>
    title
      .replace(EMOJI, '')
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
      .replace(/^-|-$/g, '')
      .replace(/^(?=\d)/, '_')
      .toLowerCase(),
  docutils: docutilsId,
  /** The site has a function of its own, so only a stated id is known. */
  unknown: () => '',
};

export function isAnchorRule(value: unknown): value is AnchorRule {
  const { slugs, separator = '' } = (value ?? {}) as Record<string, unknown>;
  const isKnown = typeof slugs === 'string' && Object.hasOwn(SLUGS, slugs);
  return isKnown && typeof separator === 'string' && /^[\w.~-]{0,3}$/.test(separator);
}

/** Gives each heading of one page its id. Call `next` in the order of the headings. */
export class HeadingAnchors {
  private readonly anchors: Anchors;
  private readonly isPython: boolean;

  constructor(
    text: string,
    private readonly rule: AnchorRule = { slugs: 'github' },
  ) {
    this.isPython = /^(?:mkdocs|pymdownx)/.test(rule.slugs);
    this.anchors = new Anchors(this.isPython ? '_' : '-');
    if (!this.isPython) return;
    // Python-Markdown numbers a heading with no slug, and keeps clear of the ids that are stated further on.
    this.anchors.reserve('');
    for (const [line] of text.matchAll(/^#.{1,500}\}[ \t]*$/gm))
      this.anchors.reserve(EXPLICIT_ANCHOR.exec(line)?.[1] ?? '');
  }

  next(level: number, title: string, written: string): string | null {
    const { slugs, separator = '-' } = this.rule;
    const stated = EXPLICIT_ANCHOR.exec(written)?.[1];
    if (stated && slugs.startsWith('hugo')) this.anchors.reserve(stated);
    const slug = SLUGS[slugs](title, separator);
    // Python-Markdown counts on from a number that ends the slug.
    const [, stem, number = 0] = (this.isPython && /^(.*)_(\d{1,9})$/.exec(slug)) || [];
    const anchor = stated ?? this.anchors.unique(slug, stem, Number(number));
    const named = stated ? undefined : NAMED_ANCHOR.exec(written)?.[1];
    if (named) return named;
    // Docusaurus gives no id to a title, and Docutils numbers a repeat among ids that are not seen here.
    if (slugs === 'docusaurus' && level === 1) return null;
    return slugs === 'docutils' && !stated && anchor !== slug ? null : anchor;
  }
}
