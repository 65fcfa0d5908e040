/** Rules about access lists. An empty list is open to the whole project. */
type List = readonly string[];

/** Whether no reader gains access by the change. */
export function narrows(before: List, after: List): boolean {
  return (
    before.length === 0 || (after.length > 0 && after.every((group) => before.includes(group)))
  );
}

export function sameGroups(first: List, second: List): boolean {
  return narrows(first, second) && narrows(second, first);
}

/** The widest list that admits only readers whom all of `lists` admit. Null if there is none. */
export function commonList(lists: readonly List[]): string[] | null {
  const [first, ...rest] = lists.filter((list) => list.length > 0);
  const groups = (first ?? []).filter((group) => rest.every((list) => list.includes(group)));
  return first && groups.length === 0 ? null : groups;
}

/**
 * The new list of a document's retired text, when the document's list changes from `before` to
 * `after`. Retired text with a different list of its own never gains a reader, since it may hold
 * content that was removed later.
 */
export function listForRetiredText(own: List, before: List | null, after: List): List {
  return before && sameGroups(own, before) ? after : (commonList([own, after]) ?? own);
}
