import { UnreadableConfiguration } from './configuration/settings.js';
import { pathBelow, joinPath, parentOf, type Repository } from './file-tree.js';
import { docusaurus } from './generators/docusaurus.js';
import { hugo } from './generators/hugo.js';
import { mkdocs } from './generators/mkdocs.js';
import { sphinx } from './generators/sphinx.js';
import { vitepress } from './generators/vitepress.js';
import type { Generator, Site } from './site.js';

const GENERATORS = [mkdocs, docusaurus, vitepress, sphinx, hugo];
/** Docusaurus is often set up in a folder beside the docs. */
const NEIGHBOUR = 'website';
const MAX_SITES = 200;

/** The sites that are configured in the folder or above it. The innermost comes first. */
export async function findSites(
  repository: Repository,
): Promise<{ sites: Site[]; warnings: string[] }> {
  const found = [];
  for (const generator of GENERATORS) {
    for (const [root, path] of await configurationsOf(generator, repository))
      found.push({ generator, root, path });
  }
  const sites: Site[] = [];
  const warnings: string[] = [];
  const outermost = found.sort((a, b) => a.root.length - b.root.length).slice(0, MAX_SITES);
  for (const { generator, root, path } of outermost) {
    try {
      const read = (await generator.read(repository, root, path)).slice(0, MAX_SITES);
      sites.unshift(...read.map((site) => ({ ...site, configuration: path })));
    } catch (error) {
      if (!(error instanceof UnreadableConfiguration)) throw error;
      warnings.push(
        `${repository.nameOf(path)} ${error.message}, so the links of its site are not known.`,
      );
    }
  }
  return { sites, warnings };
}

/** Finds a generator's configuration files, keyed by the root folder of their sites. */
async function configurationsOf(
  generator: Generator,
  repository: Repository,
): Promise<Map<string, string>> {
  const above: string[] = [];
  for (
    let folder = repository.folder;
    pathBelow('', folder) !== undefined;
    folder = parentOf(folder)
  )
    above.push(folder);
  if (generator === docusaurus && repository.folder)
    above.push(joinPath(parentOf(repository.folder), NEIGHBOUR));
  // A tree need not list dot files.
  if (generator === vitepress) above.push(joinPath(repository.folder, 'docs'));
  const found = new Map<string, string>();
  for (const name of generator.configurations) {
    for (const root of above.filter((folder) => !found.has(folder))) {
      if (await repository.readConfiguration(joinPath(root, name)))
        found.set(root, joinPath(root, name));
    }
    const ending = `/${name}`;
    for (const path of repository.files) {
      if (!path.endsWith(ending)) continue;
      const root = path.slice(0, -ending.length);
      if (!found.has(root) && !/(?:^|\/)(?:node_modules(?:\/|$)|config\/[^/]+$)/.test(root))
        found.set(root, path);
    }
  }
  return found;
}
