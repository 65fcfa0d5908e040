import { readScript } from '../configuration/read-script.js';
import type { ConfigNode } from '../configuration/settings.js';
import { pathBelow, joinPath } from '../file-tree.js';
import { type Generator, VITEPRESS_FILES } from '../site.js';
import { matcherOf } from './globs.js';

const PARAMETER = /:(\w+)(\(\.\*\)|[*+])?|\(\.\*\)/g;
/** Each one multiplies the time that a match may take. */
const MAX_PARAMETERS = 4;

export const vitepress: Generator = {
  configurations: VITEPRESS_FILES.map((name) => `.vitepress/${name}`),
  async read(repository, root, configuration) {
    const settings = await readScript(repository, configuration);
    const sources = joinPath(root, settings.at('srcDir').text() ?? '');
    const host = settings.at('sitemap', 'hostname').textIfKnown() ?? '';
    const base = settings.at('base').text() ?? '/';
    // The sitemap's host name is meant to end in the base, and often does not.
    const site = /^https?:\/\/[^/]+\/./.test(host) ? host : host.replace(/\/$/, '') + base;
    const ending = settings.at('cleanUrls').flag() ? '' : '.html';
    const isExcluded = matcherOf(settings.at('srcExclude').texts());
    const rewrites = settings.at('rewrites').entries().map(rewriteOf);
    const locales = settings.at('locales');
    const slugify = settings.at('markdown', 'anchor', 'slugify');
    const hasOwnSlugs = slugify.isComputed && !settings.at('markdown').isComputed;

    function pageAt(path: string) {
      const name = pathBelow(sources, path);
      if (!name?.endsWith('.md')) return undefined;
      // A name in brackets is a template for pages that a script lists.
      if (isExcluded(name) || /\[\w+\]/.test(name)) return {};
      const page = rewrites.map((rewrite) => rewrite(name)).find(Boolean) ?? name;
      const [first = ''] = page.split('/');
      const isLocale = !locales.isComputed && locales.at(first).value !== undefined;
      const language = isLocale ? first : locales.at('root', 'lang').textIfKnown()?.split('-')[0];
      const route = page.replace(/(?<=^|\/)index\.md$/, '').replace(/\.md$/, ending);
      return { address: { site, route }, labels: { language } };
    }
    const anchors = { slugs: hasOwnSlugs ? 'unknown' : 'vitepress' } as const;
    return [{ generator: 'vitepress', bases: [sources, root], anchors, pageAt }];
  },
};

/** For a rule such as `'en/:rest*': ':rest*'`. */
function rewriteOf([from, to]: [string, ConfigNode]): (name: string) => string | undefined {
  const target = to.text() ?? '';
  const parameters = [...from.matchAll(PARAMETER)];
  if (parameters.length > MAX_PARAMETERS) return () => undefined;
  const pattern = from.replace(
    new RegExp(`${PARAMETER.source}|[^\\w/]`, 'g'),
    (piece, name?: string, many?: string) => {
      if (piece.length === 1) return `\\${piece}`;
      return name && !many ? '([^/]+)' : '(.*)';
    },
  );
  const matcher = new RegExp(`^${pattern}$`);
  return (name) => {
    const values = matcher.exec(name);
    const valueOf = (_piece: string, key?: string) =>
      values?.[parameters.findIndex(([, own]) => own === key) + 1] ?? '';
    return values ? joinPath(target.replace(PARAMETER, valueOf)) : undefined;
  };
}
