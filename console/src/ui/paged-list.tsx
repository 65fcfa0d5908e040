import type { VNode } from 'preact';
import type { Pages } from '../api/use-pages';
import { Empty, Pending } from './notices';

interface Props<Item> {
  pages: Pages<{ page: { items: Item[] } }>;
  empty: string;
  /** Gives an `li`. */
  children: (item: Item) => VNode;
}

export function PagedList<Item>({ pages, empty, children }: Props<Item>) {
  const { data, previous, next } = pages;
  return (
    <>
      <Pending query={pages} />
      {data?.page.items.length === 0 ? (
        <Empty>{empty}</Empty>
      ) : (
        data && <ul class="list card">{data.page.items.map(children)}</ul>
      )}
      {(previous ?? next) && (
        <nav class="row spread" aria-label="More of this list">
          <button disabled={!previous} onClick={previous}>
            Previous
          </button>
          <button disabled={!next} onClick={next}>
            Next
          </button>
        </nav>
      )}
    </>
  );
}
