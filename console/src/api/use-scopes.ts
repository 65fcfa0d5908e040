import type { ResultOf } from 'gql.tada';
import { execute, graphql } from './graphql';
import { useLoaded } from './use-query';

const SCOPES = graphql(`
  query Scopes($cursor: String) {
    corpora(limit: 100, cursor: $cursor) {
      items {
        scope
        documents
        corpusVersion
      }
      nextCursor
    }
  }
`);

type ScopePage = ResultOf<typeof SCOPES>['corpora'];
export type Scope = ScopePage['items'][number];

/** Every scope that the caller may read. */
export function useScopes(refreshMs?: number) {
  return useLoaded(
    async (signal) => {
      const scopes: Scope[] = [];
      let cursor: string | null = null;
      do {
        const page: ScopePage = (await execute(SCOPES, { cursor }, { signal })).corpora;
        scopes.push(...page.items);
        cursor = page.nextCursor;
      } while (cursor);
      return scopes;
    },
    'scopes',
    refreshMs,
  );
}
