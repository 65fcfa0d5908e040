import { posix } from 'node:path';
import { readData } from '../configuration/read-data.js';
import { readScript } from '../configuration/read-script.js';
import { ConfigNode } from '../configuration/settings.js';
import { pathBelow, joinPath, parentOf, type Repository, withoutExtension } from '../file-tree.js';
import type { Fields, Generator } from '../site.js';
import { matcherOf } from './globs.js';

type Kind = keyof typeof DEFAULTS;

/** The folder of one version of one plugin's content, in one language. */
interface Content {
  folder: string;
  /** Its folder among those of a language. */
  translated: string;
  /** Undefined for a version that is not built. */
  route?: string;
  version?: string;
  slugOf: (name: string, fields: Fields) => string | undefined;
}

const DEFAULTS = {
  docs: { path: 'docs', route: 'docs' },
  blog: { path: 'blog', route: 'blog' },
  pages: { path: 'src/pages', route: '' },
};
/** The ordering prefix in `01-intro`. It does not match a date or a version. */
const NUMBER_PREFIX = /^(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])/;

export const docusaurus: Generator = {
  configurations: ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map(
    (type) => `docusaurus.config.${type}`,
  ),
  async read(repository, root, configuration) {
    const settings = await readScript(repository, configuration);
    const site =
      (settings.at('url').textIfKnown() ?? '').replace(/\/$/, '') +
      (settings.at('baseUrl').text() ?? '/');
    const trailingSlash = settings.at('trailingSlash').flag();
    const i18n = settings.at('i18n');
    const main = i18n.at('defaultLocale').textIfKnown() ?? 'en';
    const translations = joinPath(root, i18n.at('path').textIfKnown() ?? 'i18n');
    const isTranslated = [...repository.files].some((path) => pathBelow(translations, path));
    const contents: Content[] = [];
    for (const [kind, options] of pluginsOf(settings))
      contents.push(...(await contentsOf(repository, root, kind, options)));
    contents.sort((a, b) => b.folder.length - a.folder.length);

    function pageAt(path: string, fields: Fields) {
      if (!/\.mdx?$/.test(path)) return undefined;
      const [language = main, ...rest] = pathBelow(translations, path)?.split('/') ?? [];
      for (const { folder, translated, route: base, version, slugOf } of contents) {
        const name =
          rest.length > 0
            ? pathBelow(translated, rest.join('/'))
            : pathBelow(joinPath(root, folder), path);
        if (name === undefined) continue;
        const labels = { version, language: isTranslated ? language : undefined };
        const slug = fields.get('draft') === 'true' ? undefined : slugOf(name, fields);
        if (base === undefined || slug === undefined) return { labels };
        const written = posix.join('/', language === main ? '' : language, base, slug);
        const route =
          trailingSlash === undefined ? written : written.replace(/\/?$/, trailingSlash ? '/' : '');
        return { address: { site, route: route.slice(1) }, labels };
      }
      return undefined;
    }
    return [{ generator: 'docusaurus', bases: [root], anchors: { slugs: 'docusaurus' }, pageAt }];
  },
};

function pluginsOf(settings: ConfigNode): [Kind, ConfigNode][] {
  const pairs = (list: ConfigNode) =>
    (list.isComputed ? [] : list.items()).map(({ value }) => [value].flat());
  const kinds = Object.keys(DEFAULTS) as Kind[];
  const plugins = pairs(settings.at('plugins')).flatMap(([name, options]) =>
    kinds.flatMap((kind): [Kind, ConfigNode][] =>
      typeof name === 'string' && name.endsWith(`content-${kind}`)
        ? [[kind, new ConfigNode(options, kind)]]
        : [],
    ),
  );
  const presets = settings
    .at('presets')
    .items()
    .map((preset) => preset.items()[1]);
  const classic = presets.find((options) => options?.at('docs').value !== undefined) ?? presets[0];
  const built = kinds.map((kind): [Kind, ConfigNode] => [
    kind,
    classic?.at(kind) ?? new ConfigNode({}),
  ]);
  // A blog or pages with computed settings are skipped, so that the docs still get their links.
  return [...plugins, ...built].filter(
    ([kind, { value, isComputed }]) => value !== false && (kind === 'docs' || !isComputed),
  );
}

async function contentsOf(
  repository: Repository,
  root: string,
  kind: Kind,
  options: ConfigNode,
): Promise<Content[]> {
  const id = options
    .at('id')
    .text()
    ?.replace(/^default$/, '');
  const folder = options.at('path').text() ?? DEFAULTS[kind].path;
  const route = options.at('routeBasePath').text() ?? DEFAULTS[kind].route;
  const translated = `docusaurus-plugin-content-${kind}${id ? `-${id}` : ''}`;
  const slugOf = slugsOf(kind, options);
  if (kind !== 'docs') return [{ folder, translated, route, slugOf }];

  const prefix = id ? `${id}_` : '';
  const released = new ConfigNode(
    await readData(repository, joinPath(root, `${prefix}versions.json`)),
  ).texts();
  const only = options.at('onlyIncludeVersions');
  const built = [
    ...(options.at('disableVersioning').flag() ? [] : released),
    ...(options.at('includeCurrentVersion').flag() === false ? [] : ['current']),
  ].filter((name) => only.isComputed || only.value === undefined || only.texts().includes(name));
  const last = options.at('lastVersion').text() ?? built[0];
  return ['current', ...released].map((name) => {
    const own = options.at('versions', name);
    const isCurrent = name === 'current';
    const path = own.at('path').text() ?? (name === last ? '' : isCurrent ? 'next' : name);
    const label = isCurrent
      ? (own.at('label').textIfKnown() ?? (name === last ? name : 'next'))
      : name;
    return {
      folder: isCurrent ? folder : `${prefix}versioned_docs/version-${name}`,
      translated: `${translated}/${isCurrent ? name : `version-${name}`}`,
      route: built.includes(name) ? posix.join(route, path) : undefined,
      version: released.length > 0 ? label : undefined,
      slugOf,
    };
  });
}

function slugsOf(kind: Kind, options: ConfigNode): Content['slugOf'] {
  const [included, excluded] = ['include', 'exclude'].map((name) => {
    const globs = options.at(name);
    return Array.isArray(globs.value)
      ? matcherOf(globs.items().flatMap((glob) => glob.textIfKnown() ?? []))
      : undefined;
  });
  const stripsNumbers = options.at('numberPrefixParser').flag() ?? true;
  return (name, fields) => {
    if (included?.(name) === false || (excluded?.(name) ?? /(?:^|\/)_/.test(name)))
      return undefined;
    const stem = withoutExtension(name);
    if (kind === 'docs')
      return docSlug(
        stem,
        fields,
        stripsNumbers && fields.get('parse_number_prefixes') !== 'false',
      );
    const page = stem.replace(/(?:^|\/)index$/, kind === 'pages' ? '/' : '');
    const dated = page.replace(/^(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?/, '$2/$3/$4/$1');
    return fields.get('slug') ?? (kind === 'blog' ? dated : page);
  };
}

function docSlug(stem: string, fields: Fields, stripsNumbers: boolean): string {
  const stripped = (name: string) => (stripsNumbers ? name.replace(NUMBER_PREFIX, '') : name);
  const parents = parentOf(stem).split('/');
  const folder = `/${parents.map(stripped).join('/')}/`;
  const name = posix.basename(stem);
  const slug = fields.get('slug');
  if (slug) return posix.join(slug.startsWith('/') ? '/' : folder, slug);
  const isIndex = ['index', 'readme', parents.at(-1)?.toLowerCase()].includes(name.toLowerCase());
  return isIndex ? folder : folder + (fields.get('id') ?? stripped(name));
}
