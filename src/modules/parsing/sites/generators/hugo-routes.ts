import { posix } from 'node:path';
import type { ConfigNode } from '../configuration/settings.js';
import { joinPath, parentOf } from '../file-tree.js';
import type { Fields } from '../site.js';

/**
 * Returns a function from a page's path, without its extension, to its route. An unknown permalink
 * pattern gives undefined.
 */
export function hugoRoutes(settings: ConfigNode) {
  const keepsCase = settings.at('disablePathToLower').flag();
  const dropsAccents = settings.at('removePathAccents').flag();
  const [permalinks, ugly] = [settings.at('permalinks'), settings.at('uglyURLs')];

  function sanitised(path: string): string {
    const plain = dropsAccents
      ? path
          .normalize('NFD')
          .replace(/\p{Mn}/gu, '')
          .normalize()
      : path;
    const kept = plain.replace(/[^\p{L}\p{N}\p{M}\s./_#+~@-]/gu, '').trim();
    const dashed = kept.replace(/[\s-]+/g, (run) => run.replace(/\s/g, '') || '-');
    return keepsCase ? dashed : dashed.toLowerCase();
  }

  return (stem: string, fields: Fields, language: string): string | undefined => {
    const url = fields.get('url');
    if (url)
      return posix
        .join('/', url.startsWith('/') ? '' : language, url)
        .replace(/(?<=\/[^./]+)$/, '/')
        .slice(1);
    const isSection = posix.basename(stem) === '_index' || stem === 'index';
    const page = /(?:^|\/)_?index$/.test(stem) ? parentOf(stem) : stem;
    const [section = ''] =
      stem.includes('/') && (isSection || page.includes('/')) ? page.split('/') : [];
    const key = section || '/';
    const pattern =
      permalinks.at(isSection ? 'section' : 'page', key).text() ??
      (isSection ? undefined : permalinks.at(key).text());
    const slug = isSection ? undefined : fields.get('slug');
    const path =
      pattern && page
        ? expanded(pattern, page, fields, isSection)
        : slug
          ? joinPath(parentOf(page), slug)
          : page;
    if (path === undefined) return undefined;
    const route = joinPath(language, sanitised(path));
    if (!route || (pattern && route.endsWith('.html'))) return route;
    return !isSection && (ugly.flag() ?? ugly.at(section).flag()) ? `${route}.html` : `${route}/`;
  };
}

function expanded(
  pattern: string,
  page: string,
  fields: Fields,
  isSection: boolean,
): string | undefined {
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)/.exec(fields.get('date') ?? '') ?? [];
  const [slug, title, name] = [fields.get('slug'), fields.get('title'), posix.basename(page)];
  const values = new Map(
    Object.entries({
      year,
      month,
      day,
      title,
      section: page.split('/')[0],
      sections: isSection ? page : parentOf(page),
      slug: slug ?? title,
      filename: name,
      contentbasename: name,
      slugorfilename: slug ?? name,
      slugorcontentbasename: slug ?? name,
    }),
  );
  const token = /:(\w+(?:\[.{0,10}\])?)/g;
  if ([...pattern.matchAll(token)].some(([, key = '']) => values.get(key) === undefined))
    return undefined;
  return pattern.replace(token, (_token, key: string) => values.get(key) ?? '');
}
