import type { ResultOf } from 'gql.tada';
import { useRef, useState } from 'preact/hooks';
import { describeLabels } from '../../../../src/client/labels.js';
import { linkOf } from '../../../../src/common/answers/index.js';
import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { useRole } from '../../caller';
import { navigate, link } from '../../route';
import { Empty, Failure, Notice, Pending } from '../../ui/notices';
import { OriginalButton } from '../../ui/original-button';
import { PageHeader } from '../../ui/page-header';
import { DocumentText } from './document-text';
import { RetireButton } from './retire-button';
import { t } from './texts';
import { startUpload } from './uploading';

const DOCUMENT = graphql(`
  query Document($scope: String!, $documentId: ID!) {
    documents(scope: $scope, documentId: $documentId, limit: 1) {
      items {
        documentId
        documentVersion
        title
        url
        acl
        labels
        warnings
        hasOriginal
      }
    }
  }
`);

type Document = ResultOf<typeof DOCUMENT>['documents']['items'][number];

export function DocumentPage({ scope, documentId }: { scope: string; documentId: string }) {
  const query = useQuery(DOCUMENT, { scope, documentId });
  const [document] = query.data?.documents.items ?? [];
  return (
    <div class="stack">
      <p class="small">
        <a href={link('documents', scope)}>← {scope}</a>
      </p>
      <Pending query={query} />
      {document ? (
        <DocumentView scope={scope} document={document} />
      ) : (
        query.data && <Empty>{t.notFound}</Empty>
      )}
    </div>
  );
}

function DocumentView({ scope, document }: { scope: string; document: Document }) {
  const { documentId, documentVersion, title, acl, warnings } = document;
  const isCurator = useRole('curator');
  const published = linkOf(document);
  const labels = describeLabels(document.labels);
  return (
    <>
      <PageHeader title={title}>
        {document.hasOriginal && <OriginalButton scope={scope} {...document} />}
        {isCurator && <ReplaceButton scope={scope} documentId={documentId} />}
        {isCurator && (
          <RetireButton
            scope={scope}
            documentId={documentId}
            style="danger"
            onRetired={() => navigate('documents', scope)}
          />
        )}
      </PageHeader>
      <dl class="facts small">
        <dt>{t.facts.path}</dt>
        <dd>{documentId}</dd>
        {published && (
          <>
            <dt>{t.facts.link}</dt>
            <dd>
              <a href={published} target="_blank" rel="noreferrer">
                {document.url}
              </a>
            </dd>
          </>
        )}
        <dt>{t.facts.readers}</dt>
        <dd>{acl.length > 0 ? t.only(acl) : t.wholeProject}</dd>
        {labels && (
          <>
            <dt>{t.facts.labels}</dt>
            <dd>{labels}</dd>
          </>
        )}
      </dl>
      {warnings.length > 0 && (
        <Notice tone="warn">
          <ul lang="en">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Notice>
      )}
      <section class="card padded stored-text" aria-label={t.text}>
        <DocumentText scope={scope} documentId={documentId} documentVersion={documentVersion} />
      </section>
    </>
  );
}

const extensionOf = (name: string) => /\.[^./]+$/.exec(name)?.[0].toLowerCase() ?? '';

/** The file may have any name, but the document's id decides how it is read. */
function ReplaceButton({ scope, documentId }: { scope: string; documentId: string }) {
  const picker = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<Error>();
  const extension = extensionOf(documentId);

  function replace(file?: File) {
    if (!file) return;
    if (extension && extensionOf(file.name) !== extension) {
      setError(new Error(t.otherFormat(extension)));
    } else if (startUpload(scope, [{ documentId, file }])) navigate('documents', scope);
    else setError(new Error(t.drop.turnedAway));
  }

  return (
    <>
      <button onClick={() => picker.current?.click()}>{t.replace}</button>
      <input
        ref={picker}
        type="file"
        hidden
        accept={extension}
        onChange={({ currentTarget }) => {
          replace(currentTarget.files?.[0]);
          currentTarget.value = '';
        }}
      />
      <Failure error={error} />
    </>
  );
}
