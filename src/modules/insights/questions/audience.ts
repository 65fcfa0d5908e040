import type { PinnedCorpus } from '../../corpus/index.js';

type List = readonly string[];

/** The groups that open documents to someone, or null for an admin, who needs none. */
export type Clearance = List | null;

/** What a question was asked of. It holds nothing that names the asker. */
export interface Audience {
  corpora: PinnedCorpus[];
  clearance: Clearance;
  /** The access lists that let the asker in at the time. */
  lists: List[];
}

/** The lists that the documents of a version have now. Nothing, if the version is gone. */
export type ListsOf = (corpus: PinnedCorpus) => readonly List[] | undefined;

export function audienceOf(corpora: PinnedCorpus[], clearance: Clearance, listsOf: ListsOf) {
  const lists = corpora
    .flatMap((corpus) => listsOf(corpus) ?? [])
    .filter((list) => list.length > 0 && passes(clearance, list));
  return { corpora, clearance, lists } satisfies Audience;
}

/**
 * A question may be about any document that its asker could read, cited or not. So a reader must
 * pass every list that the asker passed then or passes now, and be able to read something of each scope.
 */
export function isOpenTo(reader: Clearance, audience: Audience, listsOf: ListsOf): boolean {
  if (reader === null) return true;
  const letsReaderIn = (list: List) => passes(reader, list);
  return (
    audience.lists.every(letsReaderIn) &&
    audience.corpora.every((corpus) => {
      const lists = listsOf(corpus);
      if (!lists || (lists.length > 0 && !lists.some(letsReaderIn))) return false;
      return lists.filter((list) => passes(audience.clearance, list)).every(letsReaderIn);
    })
  );
}

function passes(clearance: Clearance, list: List): boolean {
  return !clearance || list.length === 0 || list.some((group) => clearance.includes(group));
}
