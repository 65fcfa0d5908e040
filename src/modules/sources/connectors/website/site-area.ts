import { unescape } from 'node:querystring';
import { formatOf } from '../../../parsing/index.js';

/** Not worth a request: media, code, archives, and the copies of pages that generators add. */
const NOT_A_PAGE =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|bmp|tiff?|css|m?js|map|woff2?|[ot]tf|mp[34]|webm|mov|zip|t?gz|tar|xz|bz2|7z|exe|dmg|deb|rpm|iso|jar|whl|epub|xml|rss|atom)$|\/(_sources|cdn-cgi)\/|\/llms(-\w+)?\.txt$/i;
const SCRIPT_OR_LIST = /\.(php|aspx?|jsp|shtml|xml|xml\.gz)$/i;
const TRACKING = /^(utm_\w+|ref|highlight|h|fbclid|gclid)$/;

/** The part of a site that a source covers: the origin and the folder of its start URL. */
export class SiteArea {
  /** The area's URL, which ends in a slash. */
  readonly root: URL;

  constructor(start: URL) {
    const { origin, pathname } = start;
    const isFile = formatOf(pathname) !== undefined || SCRIPT_OR_LIST.test(pathname);
    this.root = new URL(origin + pathname.replace(isFile ? /[^/]*$/ : /\/?$/, isFile ? '' : '/'));
  }

  contains({ origin, pathname }: URL): boolean {
    // A server may decode a slash, and then climb out of the folder.
    const climbs = /(^|[/\\])\.\.([/\\;]|$)/.test(unescape(pathname));
    return origin === this.root.origin && `${pathname}/`.startsWith(this.root.pathname) && !climbs;
  }

  /** Whether `url` is in the area and may be a document. */
  mayBeDocument(url: URL): boolean {
    return this.contains(url) && !NOT_A_PAGE.test(url.pathname);
  }

  /** The document id, which `guide`, `guide/` and `guide/index.html` share. */
  pathOf({ pathname, search }: URL, extension = ownExtension(pathname) ?? 'html'): string {
    const below = unescape(pathname.slice(this.root.pathname.length)).normalize();
    const parts = below.split('/').filter(Boolean);
    const isNamed = !below.endsWith('/') && formatOf(below) === formatOf(`.${extension}`);
    const name = (isNamed && parts.pop()) || `index.${extension}`;
    const query = search.replaceAll('/', '%2F');
    return [...parts, name.replace(/(?=\.\w+$)/, () => query)].join('/');
  }
}

/**
 * Drops tracking parameters. Undefined for any other query, since searches and calendars have
 * endless URLs.
 */
export function withoutTracking(link: URL): URL | undefined {
  if (![...link.searchParams.keys()].every((name) => TRACKING.test(name))) return undefined;
  return new URL(link.origin + link.pathname);
}

/** The path's extension, if it is that of a format which Footnote reads. */
export function ownExtension(pathname: string): string | undefined {
  return formatOf(pathname) && pathname.split('.').at(-1);
}
