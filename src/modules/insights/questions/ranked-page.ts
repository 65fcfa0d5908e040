import { NUMERIC_KEY, type Page, type PageQuery, readPage } from '../../../common/api/index.js';

/** Pages by position, since a list that is ordered by a count has no stable key. */
export async function readRankedPage<Item>(
  query: PageQuery,
  fetch: (take: number, skip: number) => Promise<Item[]> | Item[],
): Promise<Page<Item>> {
  const page = await readPage<{ item: Item; rank: number }>(
    query,
    ({ rank }) => String(rank),
    async (take, after = '0') => {
      const items = await fetch(take, Number(after));
      return items.map((item, at) => ({ item, rank: Number(after) + at + 1 }));
    },
    NUMERIC_KEY,
  );
  return { ...page, items: page.items.map(({ item }) => item) };
}
