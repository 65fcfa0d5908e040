import { type AnyNode, type Element, isTag, isText, type ParentNode } from 'domhandler';
import { findAll, findOne } from 'domutils';
import { CALLOUT_LABEL, CONTENTS_LABEL } from '../text-patterns.js';
import { isContentButton } from './buttons.js';
import { spellOutValues } from './drawn-values.js';
import { isNoteMark } from './footnotes.js';
import { classesOf, isBlock, isStruck, lineOf } from './html-tree.js';
import { renameAriaTables } from './table-grid.js';
import { labelTabs } from './tabs.js';

const NON_CONTENT_TAG =
  /^(?:title|script|style|noscript|template|svg|canvas|iframe|object|video|audio|select|textarea|dialog|nav|footer|rt|rp|annotation)$/;
const BOILERPLATE_ROLE = /^(?:navigation|banner|contentinfo|search|tablist|doc-toc|doc-index)$/;
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** Classes and ids that generators give only to what surrounds the content. */
const BOILERPLATE =
  /^(?:nav(?:header|footer|bar)|(?:site-|page-|md-|book-)?footer|breadcrumbs?|sphinxsidebar|toctree-wrapper|indextable|(?:gen|mod)index-jumpbox|headerlink|header-anchor|hash-link|viewcode-link|indexterm|linenos?|lnt|sr-only|visually-?hidden|skip-link|skip-to-content|mw-editsection|theme-edit-this-page|theme-doc-toc-mobile|md-source-file|cookie-?(?:banner|consent|notice))$/;
/** Names that content may have too, so they count only on what is largely links. */
const LIKELY_BOILERPLATE =
  /(?:^|[-_])(?:toc|tableofcontents|contents|index|nav|navigation|menu|mainmenu|sidebar|related|pager|pagination|header|topbar|list-of-\w+)(?:$|[-_])/;
const PERMALINK = /^[¶#§🔗\u200b]*$/u;

/** The main content of a page, without the site's navigation and other boilerplate. */
export function contentOf(page: ParentNode): ParentNode {
  const isMain = (element: Element) =>
    (element.name === 'main' || element.attribs.role === 'main') && !('hidden' in element.attribs);
  const main = findOne(isMain, page.children);
  const content = main ?? page;
  labelTabs(content);
  renameAriaTables(content);
  spellOutValues(content);
  prune(content, main !== null);
  return content;
}

function prune(parent: ParentNode, inContent: boolean): void {
  const kept: ParentNode['children'] = [];
  for (const child of parent.children) {
    if (!isTag(child)) kept.push(child);
    else if (isContentsList(child, kept)) dropContentsLabel(kept);
    else if (!isBoilerplate(child, inContent)) {
      // A struck element is emptied, not removed, so that a cell keeps its column.
      if (isStruck(child)) child.children = [];
      prune(child, inContent || child.name === 'article' || child.name === 'section');
      kept.push(child);
    }
  }
  parent.children = kept;
}

function isBoilerplate(element: Element, inContent: boolean): boolean {
  const { name, attribs } = element;
  if (name === 'html' || name === 'body') return false;
  if (NON_CONTENT_TAG.test(name) || BOILERPLATE_ROLE.test(attribs.role ?? ''))
    return !holdsTitle(element);
  if (name === 'button' && !isContentButton(element)) return true;
  if (isHidden(element) || isNoteMark(element)) return true;
  if (name === 'a' && attribs.href?.startsWith('#') && PERMALINK.test(lineOf(element))) return true;
  const names = classesOf(element);
  // A section's id comes from its heading, which may well be "Navigation".
  if (name === 'div' && attribs.id && !names.some((className) => className.startsWith('sect'))) {
    names.push(attribs.id.toLowerCase());
  }
  if (names.some((className) => BOILERPLATE.test(className))) return true;
  if (name === 'header' && !inContent) return !holdsTitle(element);
  if (name === 'aside' && !inContent)
    return !names.some((className) => CALLOUT_LABEL.test(className));
  const container = /^(?:div|[uod]l|table|aside|p)$/.test(name);
  if (!container || names.includes('table-contents')) return false;
  if (!names.some((className) => LIKELY_BOILERPLATE.test(className))) return false;
  const { linked, all } = countLetters(element, /^(?!https?:)/);
  return linked > 0.4 * all && !holdsParagraphs(element);
}

/** The tabs and accordion panels that a reader has not opened yet are content. */
function isHidden({ attribs }: Element): boolean {
  if (attribs.role === 'tabpanel' || attribs.hidden === 'until-found') return false;
  if (attribs.role === 'region' && 'aria-labelledby' in attribs) return false;
  return (
    'hidden' in attribs ||
    attribs['aria-hidden'] === 'true' ||
    HIDDEN_STYLE.test(attribs.style ?? '')
  );
}

function holdsTitle(element: Element): boolean {
  if (element.name !== 'header') return false;
  const title = findOne((inner) => inner.name === 'h1', element.children);
  return title !== null && countLetters(title, /^(?!#)/).linked === 0;
}

function holdsParagraphs(element: Element): boolean {
  return findAll((inner) => inner.name === 'p', element.children).some((paragraph) => {
    const { linked, all } = countLetters(paragraph, /^/);
    return all - linked > 40;
  });
}

/** A list of nothing but links, which either stay on the page or are titled as contents. */
function isContentsList(element: Element, before: AnyNode[]): boolean {
  if (element.name !== 'ul' && element.name !== 'ol') return false;
  const { linked, all } = countLetters(element, contentsLabelIn(before) < 0 ? /^#/ : /^/);
  return all > 0 && linked === all;
}

function dropContentsLabel(before: AnyNode[]): void {
  const label = contentsLabelIn(before);
  if (label >= 0) before.length = label;
}

function contentsLabelIn(before: AnyNode[]): number {
  // A label stands next to its list, and looking further back would take quadratic time.
  const index = before.findLastIndex((node, at) => isTag(node) || at < before.length - 8);
  const label = before[index];
  return label && isTag(label) && isBlock(label) && CONTENTS_LABEL.test(lineOf(label)) ? index : -1;
}

function countLetters(root: Element, target: RegExp): { linked: number; all: number } {
  const count = { linked: 0, all: 0 };
  function visit(node: AnyNode, inLink: boolean): void {
    if (isText(node)) {
      const letters = node.data.replace(/\P{L}+/gu, '').length;
      count.all += letters;
      if (inLink) count.linked += letters;
    } else if (isTag(node)) {
      const { href } = node.attribs;
      const linked = inLink || (href !== undefined && target.test(href));
      for (const child of node.children) visit(child, linked);
    }
  }
  visit(root, false);
  return count;
}
