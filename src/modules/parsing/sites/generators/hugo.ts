import type { AnchorRule } from '../../markdown/heading-anchors.js';
import { readData } from '../configuration/read-data.js';
import { mergeConfigs, ConfigNode, UnreadableConfiguration } from '../configuration/settings.js';
import { pathBelow, joinPath, parentOf, type Repository, withoutExtension } from '../file-tree.js';
import type { Fields, Generator } from '../site.js';
import { hugoRoutes } from './hugo-routes.js';

/** A folder that is part of the site's content. */
interface Mount {
  source: string;
  target: string;
  language?: string;
}

const TYPES = ['toml', 'yaml', 'yml', 'json'];
const MAIN_FILES = ['hugo', 'config'];
/** These may each have a file of their own in a folder of configuration. */
const TABLES = ['languages', 'module', 'permalinks', 'markup'];

export const hugo: Generator = {
  configurations: ['', 'config/_default/'].flatMap((folder) =>
    MAIN_FILES.flatMap((name) => TYPES.map((type) => `${folder}${name}.${type}`)),
  ),
  async read(repository, root, configuration) {
    const isOnlyHugos = /(?:^|\/)(?:hugo\.\w+$|_default\/)/.test(configuration);
    if (!isOnlyHugos && !(await namesBaseUrl(repository, configuration))) return [];
    const settings = await settingsOf(repository, root);
    const main = (settings.at('defaultContentLanguage').text() ?? 'en').toLowerCase();
    const languages = new Map(
      settings
        .at('languages')
        .entries()
        .map(([code, own]) => [code.toLowerCase(), own]),
    );
    const mounts = mountsOf(settings, root);
    const routeOf = hugoRoutes(settings);
    const baseUrl = settings.at('baseURL').text() ?? '';
    const prefixesMain = settings.at('defaultContentLanguageInSubdir').flag();

    function pageAt(path: string, fields: Fields) {
      const mount = mounts.find(({ source }) => pathBelow(source, path) !== undefined);
      if (!mount || !/\.(?:md|markdown|mdown|adoc|asciidoc|rst)$/.test(path)) return undefined;
      const name = withoutExtension(joinPath(mount.target, pathBelow(mount.source, path) ?? ''));
      const suffix = /\.([^./]+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
      const language = languages.has(suffix) ? suffix : (mount.language ?? main);
      const labels = { language: languages.size > 1 ? language : undefined };
      const isDraft = ['draft', 'headless'].some((field) => fields.get(field) === 'true');
      if (isDraft || isResource(repository, mount.source, path)) return { labels };
      const host = languages.get(language)?.at('baseURL').text();
      const prefix = !host && (language !== main || prefixesMain) ? language : '';
      const stem = languages.has(suffix) ? withoutExtension(name) : name;
      const route = routeOf(stem, fields, prefix);
      return {
        address: route === undefined ? undefined : { site: host ?? baseUrl, route },
        labels,
      };
    }
    const bases = [root, ...mounts.map(({ source }) => source)];
    return [{ generator: 'hugo', bases, anchors: anchorsOf(settings), pageAt }];
  },
};

/**
 * Whether a `config.*` file is Hugo's. Many programs use that name, so errors in it are ignored.
 */
async function namesBaseUrl(repository: Repository, path: string): Promise<boolean> {
  try {
    return (
      new ConfigNode(await readData(repository, path), '', true).at('baseURL').text() !== undefined
    );
  } catch (error) {
    if (error instanceof UnreadableConfiguration) return false;
    throw error;
  }
}

async function settingsOf(repository: Repository, root: string): Promise<ConfigNode> {
  async function first(folder: string, names: string[]): Promise<unknown> {
    for (const name of names.flatMap((stem) => TYPES.map((type) => `${stem}.${type}`))) {
      const data = await readData(repository, joinPath(root, folder, name));
      if (data !== undefined) return data;
    }
    return undefined;
  }
  let all = await first('', MAIN_FILES);
  for (const folder of ['config/_default', 'config/production']) {
    all = mergeConfigs(all, await first(folder, MAIN_FILES));
    for (const table of TABLES) {
      const own = await first(folder, [table]);
      if (own) all = mergeConfigs(all, { [table]: own });
    }
  }
  return new ConfigNode(all, '', true);
}

/** The content folders of a site, the most specific first. */
function mountsOf(settings: ConfigNode, root: string): Mount[] {
  const mounted = settings
    .at('module', 'mounts')
    .items()
    .flatMap((mount) => {
      const target = pathBelow('content', `${joinPath(mount.at('target').text() ?? '')}/`);
      const [language] = [
        ...mount.at('lang').texts(),
        ...mount.at('sites', 'matrix', 'languages').texts(),
      ];
      return target === undefined ? [] : { source: mount.at('source').text(), target, language };
    });
  const translated = settings
    .at('languages')
    .entries()
    .map(([language, own]) => {
      return { source: own.at('contentDir').text(), target: '', language };
    });
  const shared = {
    source: settings.at('contentDir').text() ?? 'content',
    target: '',
    language: undefined,
  };
  return [...mounted, ...translated, ...(mounted.length > 0 ? [] : [shared])]
    .flatMap(({ source, target, language }) =>
      source ? { source: joinPath(root, source), target, language: language?.toLowerCase() } : [],
    )
    .sort((a, b) => b.source.length - a.source.length);
}

/** In a folder with an `index.md`, and below it, no other file is a page. */
function isResource(repository: Repository, content: string, path: string): boolean {
  const own = /(?:^|\/)index\.[^/]+$/.test(path) ? parentOf(path) : path;
  for (let folder = parentOf(own); pathBelow(content, folder); folder = parentOf(folder)) {
    if (repository.files.has(`${folder}/index.md`)) return true;
  }
  return false;
}

function anchorsOf(settings: ConfigNode): AnchorRule {
  const parser = settings.at('markup', 'goldmark', 'parser');
  if (parser.at('autoHeadingID').flag() === false) return { slugs: 'unknown' };
  const type = parser.at('autoIDType').text() ?? parser.at('autoHeadingIDType').text();
  if (type === 'blackfriday') return { slugs: type };
  return { slugs: type === 'github-ascii' ? 'hugo-ascii' : 'hugo' };
}
