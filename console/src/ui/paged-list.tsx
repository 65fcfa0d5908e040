import type { VNode } from 'preact';
import type { Pages } from '../api/use-pages';
import { Empty, Pending } from './notices';
import { t } from './texts';

interface Props<Item> {
  pages: Pages<{ page: { items: Item[] } }>;
  empty: string;
  /** Gives an `li`. */
  children: (item: Item) => VNode;
}

/** The buttons are below the list, and the next page is read from its start. */
function thenScrollToTop(goToPage?: () => void) {
  return () => {
    goToPage?.();
    document.querySelector('main')?.focus();
    scrollTo(0, 0);
  };
}

export function PagedList<Item>({ pages, empty, children }: Props<Item>) {
  const { data, previous, next } = pages;
  return (
    <>
      <Pending query={pages} />
      {data?.page.items.length === 0 ? (
        <Empty>{previous ? t.noMore : empty}</Empty>
      ) : (
        data && <ul class="list card">{data.page.items.map(children)}</ul>
      )}
      {(previous ?? next) && (
        <nav class="row spread" aria-label={t.moreOfList}>
          <button disabled={!previous} onClick={thenScrollToTop(previous)}>
            {t.previous}
          </button>
          <button disabled={!next} onClick={thenScrollToTop(next)}>
            {t.next}
          </button>
        </nav>
      )}
    </>
  );
}
