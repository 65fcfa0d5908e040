import { execute, graphql } from '../../api/graphql';
import { useAction } from '../../api/use-action';
import { usePages } from '../../api/use-pages';
import { Badge } from '../../ui/badge';
import { Failure } from '../../ui/notices';
import { PagedList } from '../../ui/paged-list';
import { languageOf } from '../../ui/wording';

const DOCUMENTS = graphql(`
  query Documents($scope: String!, $cursor: String) {
    page: documents(scope: $scope, cursor: $cursor, limit: 50) {
      items {
        documentId
        title
        acl
      }
      nextCursor
    }
  }
`);

const RETIRE = graphql(`
  mutation Retire($scope: String!, $documentId: ID!) {
    retireDocument(scope: $scope, documentId: $documentId) {
      status
    }
  }
`);

/** Without `onRetired` it only lists. */
export function DocumentList({ scope, onRetired }: { scope: string; onRetired?: () => void }) {
  const pages = usePages(DOCUMENTS, { scope });
  const retire = useAction(async (documentId: string) => {
    if (!confirm(`Retire ${documentId}? New answers will not use it. Old ones stay readable.`))
      return;
    const { retireDocument } = await execute(RETIRE, { scope, documentId });
    if (retireDocument.status === 'held')
      throw new Error('The scope’s gate holds this change back.');
    pages.reload();
    onRetired?.();
  });
  return (
    <>
      <Failure error={retire.error} />
      <PagedList pages={pages} empty="This scope has no documents that you may read.">
        {({ documentId, title, acl }) => (
          <li key={documentId} class="document">
            <div class="entry">
              <strong class="clamped" lang={languageOf(title)}>
                {title}
              </strong>
              <span class="row muted small">
                {documentId}
                {acl.length > 0 && <Badge>{`Only ${acl.join(', ')}`}</Badge>}
              </span>
            </div>
            {onRetired && (
              <button
                class="quiet"
                aria-label={`Retire ${documentId}`}
                onClick={() => retire.run(documentId)}
              >
                Retire
              </button>
            )}
          </li>
        )}
      </PagedList>
    </>
  );
}
