import { readText } from '../configuration/read-data.js';
import { pathBelow, joinPath, parentOf, type Repository, withoutExtension } from '../file-tree.js';
import type { Generator } from '../site.js';
import { matcherOf } from './globs.js';

const SIGN_OF_SPHINX = /^(?:project|extensions|html_\w+|master_doc|root_doc) *(?::[^=\n]{0,40})?=/m;
const STRING = String.raw`[ru]?(?<quote>"""|'''|"|')(?<text>(?:(?!\k<quote>)[^]){0,20000})\k<quote>`;
const DEFINITION = /^\.\. +\|([^|\n]+)\|.*(?:\n[ \t]+\S.*)*/gm;
/** The builder is an argument of the build, so it is named where that is set up. */
const BUILD_FILES = ['.readthedocs.yaml', '.readthedocs.yml'];

export const sphinx: Generator = {
  configurations: ['conf.py'],
  async read(repository, root, configuration) {
    const source = (await readText(repository, configuration)) ?? '';
    if (!SIGN_OF_SPHINX.test(source)) return [];
    const site = stringIn(source, 'html_baseurl') ?? stringIn(source, 'ogp_site_url') ?? '';
    const suffix =
      stringIn(source, 'html_link_suffix') ?? stringIn(source, 'html_file_suffix') ?? '.html';
    const usesFolders = await buildsFolders(repository, root);
    const excluded = listIn(source, 'exclude_patterns').map((glob) =>
      glob.replace(/^\*\*(?=[^/])/, '**/*'),
    );
    const isExcluded = matcherOf(excluded.flatMap((glob) => [glob, `${glob}/**`]));
    const sources = /myst[-_]|recommonmark|m2r/.test(source) ? /\.(?:rst|md)$/ : /\.rst$/;

    function pageAt(path: string) {
      const name = pathBelow(root, path);
      if (name === undefined || !sources.test(name)) return undefined;
      if (isExcluded(name)) return {};
      const page = withoutExtension(name);
      const route = usesFolders ? `${page}/`.replace(/(?<=^|\/)index\/$/, '') : page + suffix;
      return { address: { site, route } };
    }
    const substitutions = substitutionsIn(source);
    return [
      { generator: 'sphinx', bases: [root], anchors: { slugs: 'docutils' }, substitutions, pageAt },
    ];
  },
};

/** The string that is last assigned to a name at the top level, or the default of a variable of the environment. */
function stringIn(source: string, name: string): string | undefined {
  const variable = String.raw`(?:os\.)?(?:environ\.get|getenv)\(\s*["']\w+["'],\s*`;
  const assignment = String.raw`^(?:\w+ *= *){0,2}${name} *(?:: *str *)?= *(?:\w+ *= *){0,2}(?:${variable}|\(\s*)?${STRING}(?:,?\s*\))?[ \t]*(?:#.*)?$`;
  return [...source.matchAll(new RegExp(assignment, 'gm'))].at(-1)?.groups?.text;
}

function listIn(source: string, name: string): string[] {
  const [, list = ''] =
    new RegExp(String.raw`^${name}\b[^=\n]{0,40}= *\[([^\]=]{0,20000})\]`, 'm').exec(source) ?? [];
  return Array.from(
    list.replace(/#.*/g, '').matchAll(/["']([^"'\n]+)["']/g),
    ([, item = '']) => item,
  );
}

function substitutionsIn(source: string): Map<string, string> {
  const builtIn = ['version', 'release'].flatMap((name) => {
    const value = stringIn(source, name);
    return value ? `.. |${name}| replace:: ${value}` : [];
  });
  const written = [...builtIn, stringIn(source, 'rst_prolog'), stringIn(source, 'rst_epilog')].join(
    '\n',
  );
  return new Map(
    Array.from(written.matchAll(DEFINITION), ([definition, name = '']) => [name, definition]),
  );
}

async function buildsFolders(repository: Repository, root: string): Promise<boolean> {
  for (let folder = root; pathBelow('', folder) !== undefined; folder = parentOf(folder)) {
    for (const name of BUILD_FILES) {
      const text = await readText(repository, joinPath(folder, name));
      if (text !== undefined) return /^[^#\n]*\b(?:dirhtml|htmldir)\b/m.test(text);
    }
  }
  return false;
}
