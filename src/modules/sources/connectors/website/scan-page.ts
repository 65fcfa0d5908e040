import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { type Handler, Parser } from 'htmlparser2';
import { yieldIfDue } from '../../../../common/time-slice.js';

/** What a crawler needs to know of an HTML page. References are as they are written. */
export interface PageFacts {
  links: Set<string>;
  base?: string;
  canonical?: string;
  /** Where `<meta http-equiv="refresh">` sends the reader. */
  refresh?: string;
  title: string;
  asksForLogin: boolean;
  needsJavaScript: boolean;
  /**
   * A hash of what can reach the stored text. Scripts and menus are left out, as each build changes
   * them.
   */
  contentHash: string;
  /** A hash of the visible text, from `wordingOf`. */
  wording: string;
  letters: number;
}

const NOT_CONTENT = /^(script|style|noscript|template|nav|link|meta)$/;
const PROSE = /^(p|h[1-6]|li|pre|t[dh]|dd)$/;
const LOADING_NOTICE = /^(loading|please wait|加载中)|(enable|requires?|启用) ?JavaScript/i;
const LOGIN_TITLE = /\b(sign|log)[ -]?(in|on)\b|登录/i;
export const LOGIN_URL =
  /(^|[/._-])((log|sign)[-_]?(in|on)|sso|saml2?|oauth2?|authorize|auth|session)([/._-]|$)/i;
/** Limits in letters. A page about passwords has more text than a page that asks for one. */
const LOGIN_FORM_TEXT = 600;
const LOGIN_BUTTON_TEXT = 150;
const APP_SHELL_TEXT = 80;
const SLICE_LENGTH = 32_768;
/** The parser's time grows with the square of the depth, and such a page is refused later. */
const MAX_NESTING = 2000;

export async function scanPage(bytes: Buffer): Promise<PageFacts> {
  const html = bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
  const scan = new PageScan();
  const parser = new Parser(scan, { recognizeSelfClosing: true });
  let at = 0;
  for (; at < html.length && scan.depth < MAX_NESTING; at += SLICE_LENGTH) {
    parser.write(html.slice(at, at + SLICE_LENGTH));
    await yieldIfDue();
  }
  parser.end();
  return scan.finish(html.slice(at));
}

/** A hash of the words, without those that may be a request's id, time or path. */
export function wordingOf(text: string): string {
  const words = text
    .split(/[\s\u3000-\u303f\uff0c\uff1a]+/)
    .filter((word) => /^[^\d/]+$/.test(word));
  return createHash('sha256').update(words.join(' ')).digest('hex').slice(0, 12);
}

class PageScan implements Partial<Handler> {
  depth = 0;
  private readonly found: Pick<PageFacts, 'links' | 'base' | 'canonical' | 'refresh' | 'title'> = {
    links: new Set(),
    title: '',
  };
  private readonly content: string[] = [];
  private readonly visible: string[] = [];
  private readonly has = {
    script: false,
    password: false,
    code: false,
    control: false,
    prose: false,
  };
  /** The depth of the element that the scan is in, for each kind that matters. */
  private readonly openAt = { ignored: 0, margin: 0, prose: 0, title: 0 };
  private letters = 0;

  onopentag(name: string, attributes: Partial<Record<string, string>>): void {
    const { href, src, rel = '', type = '', content = '' } = attributes;
    const { found, has, openAt } = this;
    this.depth++;
    const link = /^(a|area)$/.test(name) ? href : name === 'frame' ? src : undefined;
    if (link) found.links.add(link.split('#', 1)[0] ?? '');
    if (name === 'base') found.base ??= href;
    if (name === 'link' && /\bcanonical\b/i.test(rel)) found.canonical ??= href;
    if (name === 'meta' && !openAt.ignored && /^refresh$/i.test(attributes['http-equiv'] ?? '')) {
      found.refresh ??= /^\s*\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content)?.[1];
    }
    if (name === 'script') has.script = true;
    if (NOT_CONTENT.test(name) && !type.startsWith('math/')) openAt.ignored ||= this.depth;
    if (openAt.ignored) return;
    // A wiki may have a login box beside every page, and a manual of forms shows their code.
    if (name === 'header' || name === 'aside') openAt.margin ||= this.depth;
    if (name === 'pre') has.code = true;
    if (name === 'input' && type.toLowerCase() === 'password' && !openAt.margin)
      has.password = true;
    const isLoginLink = link && (link.includes('?') || LOGIN_URL.test(link));
    if (name === 'form' || name === 'button' || isLoginLink) has.control = true;
    if (PROSE.test(name)) openAt.prose ||= this.depth;
    if (name === 'title') openAt.title ||= this.depth;
    // A hidden field holds a token that is new with each request.
    if (type !== 'hidden') this.content.push(`<${name}${JSON.stringify(attributes)}`);
  }

  ontext(text: string): void {
    if (this.openAt.ignored) return;
    this.content.push(text);
    if (this.openAt.title) {
      this.found.title = (this.found.title + text).slice(0, 200);
      return;
    }
    this.visible.push(text);
    const letters = text.replace(/\P{L}+/gu, '').length;
    this.letters += letters;
    if (letters > 0 && this.openAt.prose && !LOADING_NOTICE.test(text.trim()))
      this.has.prose = true;
  }

  onclosetag(): void {
    if (!this.openAt.ignored) this.content.push('>');
    this.visible.push(' ');
    for (const kind of ['ignored', 'margin', 'prose', 'title'] as const) {
      if (this.openAt[kind] === this.depth) this.openAt[kind] = 0;
    }
    this.depth--;
  }

  finish(unread: string): PageFacts {
    const { found, has, letters } = this;
    const offersLogin = has.control && LOGIN_TITLE.test(found.title);
    return {
      ...found,
      letters,
      wording: wordingOf(this.visible.join('')),
      asksForLogin:
        (has.password && !has.code && letters < LOGIN_FORM_TEXT) ||
        (offersLogin && letters < LOGIN_BUTTON_TEXT),
      needsJavaScript: has.script && !has.prose && letters < APP_SHELL_TEXT,
      contentHash: createHash('sha256').update(this.content.join('')).update(unread).digest('hex'),
    };
  }
}
