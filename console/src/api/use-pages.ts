import type { TadaDocumentNode } from 'gql.tada';
import { useHistoryState } from '../use-history-state';
import { type Query, useQuery } from './use-query';

interface Page {
  page: { items: unknown[]; nextCursor: string | null };
}

export interface Pages<Data> extends Query<Data> {
  previous?: () => void;
  next?: () => void;
}

/** One page of a list at a time. The operation takes `$cursor`, and aliases its list as `page`. */
export function usePages<Data extends Page, Variables extends { cursor?: string | null }>(
  operation: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  refreshMs?: number,
): Pages<Data> {
  const list = JSON.stringify(variables);
  const [trail, setTrail] = useHistoryState('trail', { list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];
  const query = useQuery(operation, { ...variables, cursor: cursors.at(-1) }, refreshMs);
  const nextCursor = query.data?.page.nextCursor;
  const goToPage = (to: string[]) => () => setTrail({ list, cursors: [...new Set(to)] });
  return {
    ...query,
    previous: cursors.length > 0 ? goToPage(cursors.slice(0, -1)) : undefined,
    next: nextCursor ? goToPage([...cursors, nextCursor]) : undefined,
  };
}
