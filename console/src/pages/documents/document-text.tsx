import { useState } from 'preact/hooks';
import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { Pending } from '../../ui/notices';
import { t } from '../../ui/texts';
import { languageOf } from '../../ui/formatting';

const PART = graphql(`
  query DocumentPart(
    $scope: String!
    $documentId: ID!
    $documentVersion: ID!
    $from: Int!
    $to: Int!
  ) {
    documentExcerpt(
      scope: $scope
      documentId: $documentId
      documentVersion: $documentVersion
      startOffset: $from
      endOffset: $to
    ) {
      quote
      moreAfter
    }
  }
`);

/** The most code points that the service gives at once. */
const PART_LENGTH = 50_000;

interface Props {
  scope: string;
  documentId: string;
  documentVersion: string;
  from?: number;
}

/** The stored text, a part at a time. */
export function DocumentText({ from = 0, ...document }: Props) {
  const to = from + PART_LENGTH;
  const query = useQuery(PART, { ...document, from, to });
  const [continued, setContinued] = useState(false);
  const part = query.data?.documentExcerpt;
  if (!part) return <Pending query={query} />;
  return (
    <>
      <span lang={languageOf(part.quote)}>{part.quote}</span>
      {continued && <DocumentText {...document} from={to} />}
      {part.moreAfter && !continued && (
        <p>
          <button onClick={() => setContinued(true)}>{t.showMore}</button>
        </p>
      )}
    </>
  );
}
