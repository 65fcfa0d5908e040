import { isLabel } from '../../../common/labels.js';
import { formatOf } from '../formats.js';
import { PARSING_LIMITS } from '../limits.js';
import { frontMatterOf } from '../markdown/front-matter.js';
import { type FileTree, Repository } from './file-tree.js';
import { folderLabels } from './folder-labels.js';
import { asciidocIncludes } from './includes/asciidoc-includes.js';
import { IncludeExpander, textOf } from './includes/include-expander.js';
import type { IncludeFinder } from './includes/include.js';
import { markdownIncludes } from './includes/markdown-includes.js';
import { rstIncludes, withSubstitutions } from './includes/rst-includes.js';
import { withNote } from './page-note.js';
import { pageUrl } from './page-url.js';
import type { Fields, PageAddress, Site, SitePage } from './site.js';

export interface AssembledPage {
  /** The bytes to upload in place of the file. */
  bytes: Uint8Array;
  address?: PageAddress;
  /** The ids of the files whose text it holds. */
  includes: string[];
}

export interface AssemblyOptions {
  /** The ids of erased files, which no page may include. */
  erased?: readonly string[];
  /** For a page that is not in Unicode, and for the files that it includes. */
  encodingOf?: (documentId: string) => string | undefined;
}

export interface Assembly {
  /** An entry for each document in Markdown, reStructuredText or AsciiDoc. */
  pages: Map<string, AssembledPage>;
  /** Documents that are only a part of other pages, and are not to be published by themselves. */
  partials: Set<string>;
  /** Warnings about configuration that could not be read. */
  warnings: string[];
  /** Warnings about sites whose URL is unknown, for a caller that has no base URL either. */
  unlinked: string[];
}

/** What decides whether a file is a document by itself. */
interface PageTraits {
  includedWhole: ReadonlySet<string>;
  readsAsPage: boolean;
  isInSite: boolean;
  isPublished: boolean;
}

const FINDERS: Partial<Record<string, IncludeFinder>> = {
  markdown: markdownIncludes,
  mdx: markdownIncludes,
  rst: rstIncludes,
  asciidoc: asciidocIncludes,
};
const URL_SETTINGS: Record<Site['generator'], string> = {
  mkdocs: 'site_url',
  docusaurus: 'url',
  hugo: 'baseURL',
  vitepress: 'sitemap.hostname',
  sphinx: 'html_baseurl',
};
const FRAGMENT_NAME = /(?:^|\/)(?:_(?!index\.)|(?:includes?|partials?|snippets?)\/)/;
const TITLE = /^(?:[#=] +\S|\S.*\n([=#*~-])\1{2,}$)/m;

/** Whether the document is in a format that may include other files. */
export function isAssembled(documentId: string): boolean {
  return FINDERS[formatOf(documentId) ?? ''] !== undefined;
}

/** Reads the documents of a folder as its site generator would, with nothing run. */
export async function assemblePages(
  tree: FileTree,
  documentIds: string[],
  options: AssemblyOptions = {},
): Promise<Assembly> {
  const repository = await Repository.open(tree);
  // The parsers of configuration take a while to load, and most commands need none.
  const { sites, warnings } = await (await import('./find-sites.js')).findSites(repository);
  const labelsOf = folderLabels(documentIds);
  const erased = new Set(options.erased);
  const pages = new Map<string, AssembledPage>();
  const traitsById = new Map<string, PageTraits>();
  const unlinked = new Set<string>();

  for (const id of documentIds) {
    const format = formatOf(id) ?? '';
    const finder = FINDERS[format];
    const file = finder && (await tree.read(id, PARSING_LIMITS.fileBytes));
    if (!file) continue;
    const path = repository.pathOf(id);
    const encoding = options.encodingOf?.(id);
    // A file that cannot be decoded is sent as it is, for the parser to say why.
    const text = textOf(file, encoding) ?? '';
    const { fields } = frontMatterOf(text);
    const { site, address, labels } = placeOf(sites, path, new Map(fields));
    if (site?.configuration && address && !pageUrl('', id, address)) {
      unlinked.add(
        `${repository.nameOf(site.configuration)} names no URL in ${URL_SETTINGS[site.generator]}, so citations do not link to its site. Set it, or give --base-url.`,
      );
    }
    const expander = new IncludeExpander(repository, finder, { path, site, encoding, erased });
    const expanded = await expander.expand(text);
    const whole = format === 'rst' ? withSubstitutions(expanded, site) : expanded;
    const includes = [...expander.included.keys()].sort();
    const hashes = includes.map((included) => expander.included.get(included) ?? '');
    const known = [labelsOf(id), labels ?? {}]
      .flatMap((some) => Object.entries(some))
      .filter(isLabel);
    // The byte order mark overrides an encoding that is named for the file.
    const bytes = withNote(whole === text ? file : Buffer.from(`\ufeff${whole}`), {
      anchors: finder === markdownIncludes ? site?.anchors : undefined,
      labels: known.length > 0 ? Object.fromEntries(known) : undefined,
      includes: includes.length > 0 ? includes : undefined,
      includeHashes: includes.length > 0 ? hashes : undefined,
      warnings: expander.warnings.length > 0 ? expander.warnings : undefined,
    });
    pages.set(id, { bytes, address, includes });
    const isTitled = fields.some(([name]) => name === 'title') || TITLE.test(text.slice(0, 2000));
    traitsById.set(id, {
      includedWhole: expander.includedWhole,
      readsAsPage: isTitled && !FRAGMENT_NAME.test(id),
      isInSite: site !== undefined,
      isPublished: address !== undefined,
    });
  }
  return {
    pages,
    partials: partialsAmong(documentIds, traitsById),
    warnings,
    unlinked: [...unlinked],
  };
}

function placeOf(sites: Site[], path: string, fields: Fields): SitePage & { site?: Site } {
  for (const site of sites) {
    const page = site.pageAt(path, fields);
    if (page) return { site, ...page };
  }
  return {};
}

/**
 * The files that are only fragments of other pages. Two that only include each other both stay
 * documents.
 */
function partialsAmong(documentIds: string[], traitsById: Map<string, PageTraits>): Set<string> {
  const texts = new Set(documentIds.filter((id) => formatOf(id) === 'text'));
  const fragmentsOf = ({ includedWhole, isInSite }: PageTraits) =>
    [...includedWhole].filter((id) => {
      const other = traitsById.get(id);
      return other ? !other.readsAsPage || (isInSite && !other.isPublished) : texts.has(id);
    });
  const fragments = new Set([...traitsById.values()].flatMap(fragmentsOf));
  return new Set(
    [...traitsById].flatMap(([id, traits]) => (fragments.has(id) ? [] : fragmentsOf(traits))),
  );
}
