import type { Queryable } from '../../../common/database/index.js';
import { type ListsByVersion, listsInUse, type PinnedCorpus } from '../../corpus/index.js';
import type { AccessListLookup } from './audience.js';

/** Reads the access lists of all these versions, with one statement for each scope. */
export async function readAccessLists(
  db: Queryable,
  projectId: string,
  corpora: PinnedCorpus[],
): Promise<AccessListLookup> {
  const byScope = new Map<string, ListsByVersion>();
  for (const scope of new Set(corpora.map((corpus) => corpus.scope))) {
    const versions = corpora.flatMap((corpus) => (corpus.scope === scope ? corpus.version : []));
    byScope.set(scope, await listsInUse(db, { projectId, scope }, [...new Set(versions)]));
  }
  return ({ scope, version }) => byScope.get(scope)?.get(version);
}
