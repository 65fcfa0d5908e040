import type { PinnedCorpus } from '../../corpus/index.js';

type AccessList = readonly string[];

/** The groups that give someone access to documents, or null for an admin, who needs none. */
export type Clearance = AccessList | null;

/**
 * The corpus versions and access that a question was asked with. It does not identify the asker.
 */
export interface Audience {
  corpora: PinnedCorpus[];
  clearance: Clearance;
  /** The access lists that let the asker in at the time. */
  lists: AccessList[];
}

/**
 * Returns the access lists that a version's documents have now, or undefined if the version is
 * gone.
 */
export type AccessListLookup = (corpus: PinnedCorpus) => readonly AccessList[] | undefined;

export function audienceOf(
  corpora: PinnedCorpus[],
  clearance: Clearance,
  listsOf: AccessListLookup,
) {
  const lists = corpora
    .flatMap((corpus) => listsOf(corpus) ?? [])
    .filter((list) => list.length > 0 && passes(clearance, list));
  return { corpora, clearance, lists } satisfies Audience;
}

/**
 * Whether a reader may see a question. It may be about any document that its asker could read,
 * cited or not. So the reader must pass every list that the asker passed then or passes now, and be
 * able to read something in each scope.
 */
export function isOpenTo(
  reader: Clearance,
  audience: Audience,
  listsOf: AccessListLookup,
): boolean {
  if (reader === null) return true;
  const letsReaderIn = (list: AccessList) => passes(reader, list);
  return (
    audience.lists.every(letsReaderIn) &&
    audience.corpora.every((corpus) => {
      const lists = listsOf(corpus);
      if (!lists || (lists.length > 0 && !lists.some(letsReaderIn))) return false;
      return lists.filter((list) => passes(audience.clearance, list)).every(letsReaderIn);
    })
  );
}

function passes(clearance: Clearance, list: AccessList): boolean {
  return !clearance || list.length === 0 || list.some((group) => clearance.includes(group));
}
