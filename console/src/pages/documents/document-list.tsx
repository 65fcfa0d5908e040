import { useEffect } from 'preact/hooks';
import { graphql } from '../../api/graphql';
import { usePages } from '../../api/use-pages';
import { useRole } from '../../caller';
import { link } from '../../route';
import { Badge } from '../../ui/badge';
import { PagedList } from '../../ui/paged-list';
import { SearchBox } from '../../ui/search-box';
import { languageOf } from '../../ui/formatting';
import { useHistoryState } from '../../use-history-state';
import { RetireButton } from './retire-button';
import { t } from './texts';

const DOCUMENTS = graphql(`
  query Documents($scope: String!, $search: String, $cursor: String) {
    page: documents(scope: $scope, search: $search, cursor: $cursor, limit: 50) {
      items {
        documentId
        title
        acl
        warnings
      }
      nextCursor
    }
  }
`);

interface Props {
  scope: string;
  /** The scope's live version. The list is read again when it changes. */
  corpusVersion: string;
  onRetired: () => void;
}

export function DocumentList({ scope, corpusVersion, onRetired }: Props) {
  const isCurator = useRole('curator');
  const [search, setSearch] = useHistoryState<string>('search', '');
  const pages = usePages(DOCUMENTS, { scope, search });
  useEffect(() => pages.reload, [corpusVersion]);
  return (
    <>
      <div class="row">
        <SearchBox label={t.search} value={search} onSearch={setSearch} />
      </div>
      <PagedList pages={pages} empty={search ? t.noMatch : t.none}>
        {({ documentId, title, acl, warnings }) => (
          <li key={documentId} class="document">
            <a class="entry" href={link('documents', scope, documentId)}>
              <strong class="clamped" lang={languageOf(title)}>
                {title}
              </strong>
              <span class="row muted small">
                {documentId}
                {acl.length > 0 && <Badge>{t.only(acl)}</Badge>}
                {warnings.length > 0 && <Badge tone="warn">{t.partlyRead}</Badge>}
              </span>
              {warnings.length > 0 && (
                <span class="clamped muted" lang="en">
                  {warnings.join(' ')}
                </span>
              )}
            </a>
            {isCurator && (
              <RetireButton
                scope={scope}
                documentId={documentId}
                style="quiet"
                onRetired={onRetired}
              />
            )}
          </li>
        )}
      </PagedList>
    </>
  );
}
