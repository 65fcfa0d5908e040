import ignore from 'ignore';
import type { AnchorRule } from '../../markdown/heading-anchors.js';
import { readData } from '../configuration/read-data.js';
import { isRecord, mergeConfigs, ConfigNode } from '../configuration/settings.js';
import { pathBelow, joinPath, parentOf, type Repository, withoutExtension } from '../file-tree.js';
import type { Generator, Site } from '../site.js';

const MAX_PARENTS = 5;
const MARKDOWN = /\.(?:md|markdown|mdown|mkd)$/;

export const mkdocs: Generator = {
  configurations: ['mkdocs.yml', 'mkdocs.yaml'],
  async read(repository, root, configuration) {
    const settings = new ConfigNode(await withParents(repository, configuration));
    const url = settings.at('site_url').text() ?? '';
    // A site in several languages may be built once from each of several folders side by side.
    const translations = new Map(
      settings
        .at('extra', 'alternate')
        .items()
        .flatMap((alternate) => {
          const link = alternate.at('link').text() ?? '';
          const name = /([\w-]+)\/?$/.exec(link)?.[1];
          const address = URL.canParse(link, url) ? new URL(link, url).href : link;
          return name && root ? [[joinPath(parentOf(root), name), address] as const] : [];
        }),
    );
    const homes = new Map([[root, url], ...translations]);
    return [...homes].map(([folder, site]) => siteIn(repository, folder, site, settings));
  },
};

async function withParents(repository: Repository, path: string, depth = 0): Promise<unknown> {
  const own = await readData(repository, path);
  const parent = new ConfigNode(own).at('INHERIT').text();
  if (!parent || depth === MAX_PARENTS) return own;
  return mergeConfigs(
    await withParents(repository, joinPath(parentOf(path), parent), depth + 1),
    own,
  );
}

function siteIn(repository: Repository, root: string, site: string, settings: ConfigNode): Site {
  const docs = joinPath(root, settings.at('docs_dir').text() ?? 'docs');
  const extensions = byName(settings.at('markdown_extensions'));
  const snippets = extensions.at('pymdownx.snippets');
  const stated = [snippets, extensions.at('mdx_include'), extensions.at('markdown_include.include')]
    .flatMap((extension) => extension.at('base_path').texts())
    .map((base) =>
      joinPath(
        root,
        base.replace('$config_dir', '.').replace('$docs_dir', pathBelow(root, docs) ?? '.'),
      ),
    );
  const unpublished = ignore({ allowRelativePaths: true }).add(
    [
      '/templates/',
      ...settings.at('exclude_docs').texts(),
      ...settings.at('draft_docs').texts(),
    ].join('\n'),
  );
  const languageOf = languagesOf(byName(settings.at('plugins')).at('i18n'));
  const usesFolders = settings.at('use_directory_urls').flag() ?? true;
  return {
    generator: 'mkdocs',
    bases: [...stated, root, docs],
    anchors: anchorsOf(extensions.at('toc')),
    dedents: snippets.at('dedent_subsections').flag(),
    pageAt(path) {
      const name = pathBelow(docs, path);
      if (name === undefined || !MARKDOWN.test(name)) return undefined;
      const { stem, language } = languageOf(withoutExtension(name));
      const index = path.replace(/(?<=^|\/)README\.md$/, 'index.md');
      if (unpublished.ignores(name) || (index !== path && repository.files.has(index))) return {};
      const page = stem.replace(/(?<=^|\/)README$/, 'index');
      const route = usesFolders ? `${page}/`.replace(/(?<=^|\/)index\/$/, '') : `${page}.html`;
      return { address: { site, route }, labels: { language } };
    },
  };
}

/** Extensions and plugins are either a table, or a list of names and tables of one entry. */
function byName(list: ConfigNode): ConfigNode {
  const tables = list
    .items()
    .flatMap(({ value }) => (isRecord(value) ? Object.entries(value) : []));
  return new ConfigNode(
    Object.fromEntries(
      tables.map(([name, value]) => [name.replace('markdown.extensions.', ''), value]),
    ),
  );
}

function anchorsOf(toc: ConfigNode): AnchorRule {
  const separator = toc.at('separator').text();
  const slugify = toc.at('slugify');
  const name = slugify.text();
  if (slugify.value === undefined) return { slugs: 'mkdocs', separator };
  // `pymdownx.slugs.slugify` is called with its options, where any other function is only named.
  if (name === undefined) {
    const lowers = /^(?:lower|fold)/.test(slugify.at('kwds', 'case').text() ?? '');
    return { slugs: lowers ? 'pymdownx' : 'pymdownx-cased', separator };
  }
  if (name.endsWith('.uslugify')) return { slugs: 'pymdownx', separator };
  if (name.endsWith('.uslugify_cased')) return { slugs: 'pymdownx-cased', separator };
  if (name.endsWith('toc.slugify')) return { slugs: 'mkdocs', separator };
  return { slugs: name.endsWith('toc.slugify_unicode') ? 'mkdocs-unicode' : 'unknown', separator };
}

/** The plugin `i18n` takes a page's language from `fr/page.md` or `page.fr.md`. */
function languagesOf(plugin: ConfigNode): (stem: string) => { stem: string; language?: string } {
  const languages = plugin.at('languages');
  const listed = languages.items().filter((item) => item.at('locale').text());
  const codes =
    listed.length > 0
      ? listed.map((item) => item.at('locale').text())
      : languages.entries().map(([code]) => code);
  const main =
    listed
      .find((item) => item.at('default').flag())
      ?.at('locale')
      .text() ?? plugin.at('default_language').text();
  const mark = plugin.at('docs_structure').text() === 'folder' ? /^([^/]+)\// : /\.([^./]+)$/;
  return (stem) => {
    const language = mark.exec(stem)?.[1];
    if (!language || ![main, ...codes].includes(language)) return { stem, language: main };
    return { stem: joinPath(language === main ? '' : language, stem.replace(mark, '')), language };
  };
}
