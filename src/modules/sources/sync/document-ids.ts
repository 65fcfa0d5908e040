import { documentIdFault, isSourceFolder } from '../../corpus/names.js';
import type { Manifest } from '../ingestions/sync-plan.js';

interface SourceIdentity {
  name: string;
  folder: string;
  takeOver?: boolean | null;
}

/**
 * The id of each of a source's paths. That is the path itself, unless another source of the scope
 * has it, as two sites both have `index.html`. Then it is `@NAME/path`, and stays so.
 */
export function documentIdsOf(
  paths: string[],
  manifest: Pick<Manifest, 'folders' | 'erased'>,
  source: SourceIdentity,
): Map<string, string> {
  const idOf = idAssigner(paths, manifest, source);
  return new Map(paths.map((path) => [path, idOf(path)]));
}

/**
 * Gives the id of a file that one of the source's pages includes, whose list and erasure hold for
 * the page. It may be no document, and then keeps the id under which the pages have it.
 */
export function includedIdsOf(
  paths: string[],
  manifest: Pick<Manifest, 'folders' | 'erased' | 'documents'>,
  source: SourceIdentity,
): (path: string) => string {
  const idOf = idAssigner(paths, manifest, source);
  const listed = new Set(paths);
  const included = new Set(manifest.documents.flatMap(({ includes }) => includes));
  return (path) => {
    const prefixed = prefixedId(source, path);
    return !listed.has(path) && included.has(prefixed) ? prefixed : idOf(path);
  };
}

export function pathOf(source: Pick<SourceIdentity, 'name'>, documentId: string): string {
  const prefix = prefixedId(source, '');
  return documentId.startsWith(prefix) ? documentId.slice(prefix.length) : documentId;
}

function prefixedId({ name }: Pick<SourceIdentity, 'name'>, path: string): string {
  return `@${name}/${path}`;
}

function idAssigner(
  paths: string[],
  { folders, erased }: Pick<Manifest, 'folders' | 'erased'>,
  source: SourceIdentity,
): (path: string) => string {
  const idsWhere = (test: (folder: string) => boolean) =>
    folders.flatMap(({ name, documentIds }) => (test(name) ? documentIds : []));
  const settled = new Set([...idsWhere((name) => name === source.folder), ...erased]);
  const taken = new Set(
    idsWhere((name) => !source.takeOver && isSourceFolder(name) && name !== source.folder),
  );
  const listed = new Set(paths);
  return (path) => {
    const prefixed = prefixedId(source, path);
    const isNeeded = settled.has(prefixed) || taken.has(path);
    return isNeeded && !listed.has(prefixed) && !documentIdFault(prefixed) ? prefixed : path;
  };
}
