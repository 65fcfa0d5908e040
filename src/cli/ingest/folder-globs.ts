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
  const [known] = resetGlobs
    ? []
    : folderNames.flatMap((wanted) => folders.find(({ name }) => name === wanted) ?? []);
  return {
    include: include ?? known?.include ?? [],
    exclude: [...new Set([...(known?.exclude ?? []), ...exclude])],
  };
}
