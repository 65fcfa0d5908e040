import { formatOf } from '../../src/modules/parsing/formats.js';
import { parseDocument } from '../../src/modules/parsing/parse-document.js';
import {
  type AssemblyOptions,
  assemblePages,
} from '../../src/modules/parsing/sites/assemble-pages.js';
import { pageUrl } from '../../src/modules/parsing/sites/page-url.js';
import { described } from './parsed-blocks.js';

/** By their paths from the ingested folder. Those that start with `../` are above it. */
export type Files = Record<string, string | Buffer>;

/** Reads a folder that is held in memory. */
export async function readSite(files: Files, options: AssemblyOptions & { folder?: string } = {}) {
  const paths = Object.keys(files).filter((path) => !path.startsWith('../'));
  const tree = {
    folder: options.folder,
    list: () => Promise.resolve(paths),
    read(path: string, maxBytes: number) {
      const bytes = files[path] === undefined ? undefined : Buffer.from(files[path]);
      return Promise.resolve(bytes && bytes.length <= maxBytes ? bytes : undefined);
    },
  };
  const documentIds = paths.filter((path) => formatOf(path) && !/\.(?:ya?ml|json)$/.test(path));
  const { pages, partials, warnings, unlinked } = await assemblePages(tree, documentIds, options);
  const parse = (documentId: string) =>
    parseDocument({ documentId, bytes: pages.get(documentId)?.bytes ?? new Uint8Array() });
  return {
    pages,
    partials: [...partials].sort(),
    warnings,
    unlinked,
    links: Object.fromEntries(
      [...pages].map(([id, { address }]) => [id, pageUrl('', id, address)]),
    ),
    parse,
    blocks: async (id: string) => described(await parse(id)),
    anchors: async (id: string) => (await parse(id)).sections.slice(1).map(({ anchor }) => anchor),
  };
}
