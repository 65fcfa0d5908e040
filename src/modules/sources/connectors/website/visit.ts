import { sha256 } from '../../../../common/hashing.js';
import { extensionOf, formatOf, isOpenApi } from '../../../parsing/index.js';
import type { NoteCode } from '../entry-notes.js';
import { displayUrl } from '../network-failure.js';
import { UrlFailure, webUrl } from '../source-http.js';
import { scanPage, wordingOf } from './scan-page.js';
import { ownExtension } from './site-area.js';
import { type Fetched, mediaTypeOf, type SiteClient } from './site-client.js';

/** A file that is not HTML and is longer than this is not taken for an outage notice. */
const NOTICE_BYTES = 4096;

/** A document that a URL gave. It is kept from one sync to the next. */
export interface Page {
  kind: 'page';
  extension: string;
  hash: string;
  encoding?: string;
  canonical?: string;
  titleHash?: string;
  wording?: string;
  letters?: number;
  etag?: string;
  lastModified?: string;
}

export type VisitOutcome =
  | Page
  | { kind: 'gone' }
  | { kind: 'redirect'; to: string; permanent: boolean }
  | { kind: 'noted'; code: NoteCode };

export interface Visit {
  outcome: VisitOutcome;
  /** Absent if the page has not changed. */
  bytes?: Buffer;
  links?: URL[];
}

/** Fetches one URL and says what it is. With `earlier`, the request is conditional. */
export async function visit(client: SiteClient, url: URL, earlier?: Page): Promise<Visit> {
  const headers = {
    ...(earlier?.etag && { 'if-none-match': earlier.etag }),
    ...(earlier?.lastModified && { 'if-modified-since': earlier.lastModified }),
  };
  const wants = (mediaType: string) => extensionFor(url, mediaType) !== undefined;
  const fetched = await client.get(url, { headers, wants });
  const { status, location, bytes } = fetched;
  if (status === 304 && earlier) return { outcome: earlier };
  if (status === 404 || status === 410) return { outcome: { kind: 'gone' } };
  if (location) return redirect(location, status === 301 || status === 308);
  if (status !== 200) throw statusFailure(url, status);
  if (bytes === 'too large') return noted('DOCUMENT_TOO_LARGE');
  const extension = extensionFor(url, mediaTypeOf(fetched));
  if (!bytes || !extension) return noted('UNSUPPORTED_FORMAT');
  const format = formatOf(`.${extension}`);
  if (format === 'openapi' && !isOpenApi(bytes.toString())) return noted('UNSUPPORTED_FORMAT');
  if (bytes.length === 0 && earlier) {
    throw new UrlFailure('SOURCE_INCOMPLETE', `${displayUrl(url)} answered with an empty page.`);
  }
  const encoding = /;\s*charset="?([\w:.-]{1,40})/i.exec(
    fetched.headers['content-type'] ?? '',
  )?.[1];
  const page = { kind: 'page' as const, extension, encoding, ...validatorsOf(fetched) };
  if (format !== 'html') {
    const wording = bytes.length <= NOTICE_BYTES ? wordingOf(bytes.toString()) : undefined;
    return { outcome: { ...page, hash: sha256(bytes), wording }, bytes };
  }

  const facts = await scanPage(bytes);
  const base = webUrl(facts.base ?? '', url) ?? url;
  const refresh = facts.refresh ? webUrl(facts.refresh, base) : undefined;
  if (refresh && refresh.href !== url.href) return redirect(refresh, true);
  if (facts.asksForLogin) return noted('LOGIN_PAGE');
  const links = [...facts.links].flatMap((link) => webUrl(link, base) ?? []);
  if (facts.needsJavaScript) return { ...noted('NEEDS_JAVASCRIPT'), links };
  const canonical = facts.canonical ? webUrl(facts.canonical, base)?.href : undefined;
  const outcome = {
    ...page,
    hash: facts.contentHash,
    titleHash: sha256(facts.title).slice(0, 8),
    wording: facts.wording,
    letters: facts.letters,
    ...(canonical !== url.href && { canonical }),
  };
  return { outcome, bytes, links };
}

function redirect(to: URL, permanent: boolean): Visit {
  return { outcome: { kind: 'redirect', to: to.href, permanent } };
}

function noted(code: NoteCode): Visit {
  return { outcome: { kind: 'noted', code } };
}

/** The URL's own extension, unless the server says that the file is something else. */
function extensionFor({ pathname }: URL, mediaType: string): string | undefined {
  const format = formatOf(pathname, mediaType);
  if (format === 'picture') return undefined;
  if (mediaType === '' && !format) return /\.\w+$/.test(pathname) ? undefined : 'html';
  if (format && format === formatOf(pathname)) return ownExtension(pathname);
  // Servers send source code and checksums as plain text.
  const isOtherText = format === 'text' && /\.[a-z]\w*$/i.test(pathname);
  return format && !isOtherText ? extensionOf(format) : undefined;
}

/**
 * The cache validators. Last-Modified has whole seconds, so it is dropped if the page changed as it
 * was read.
 */
function validatorsOf({ headers }: Fetched): Pick<Page, 'etag' | 'lastModified'> {
  const { etag, 'last-modified': modified, date } = headers;
  const isSettled = Date.parse(modified ?? '') !== Date.parse(date ?? '');
  return {
    etag: etag?.slice(0, 256),
    lastModified: isSettled ? modified?.slice(0, 64) : undefined,
  };
}

export function statusFailure(url: URL, status: number): UrlFailure {
  if (status === 401 || status === 403) return accessDenied(url, `answered ${status}`);
  const message = `${displayUrl(url)} answered ${status}. If it is no document, exclude it.`;
  return new UrlFailure('SOURCE_INCOMPLETE', message);
}

export function accessDenied(url: URL, fault: string): UrlFailure {
  const advice = 'Give the source a valid header or cookie, or exclude the page';
  return new UrlFailure('SOURCE_ACCESS_DENIED', `${displayUrl(url)} ${fault}. ${advice}.`);
}
