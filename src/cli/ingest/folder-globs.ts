import type { Schema } from '../client/index.js';
import type { Globs } from '../../common/path-filter.js';

export interface GlobOptions extends Globs {
  /** Whether to forget the globs of earlier ingests. */
  resetGlobs?: boolean;
}

/** Exclusions add up, so that no file is published because a flag was left out. */
export function globsFor(
  { folders }: Pick<Schema<'CorpusManifest'>, 'folders'>,
  folderNames: string[],
  { include, exclude = [], resetGlobs }: GlobOptions,
): Required<Globs> {
  const [previous] = resetGlobs
    ? []
    : folderNames.flatMap((folderName) => folders.find(({ name }) => name === folderName) ?? []);
  return {
    include: include ?? previous?.include ?? [],
    exclude: [...new Set([...(previous?.exclude ?? []), ...exclude])],
  };
}
