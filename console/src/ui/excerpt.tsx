import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { graphql } from '../api/graphql';
import { useQuery } from '../api/use-query';
import { Pending } from './notices';
import { t } from './texts';
import { languageOf } from './formatting';

const EXCERPT = graphql(`
  query Excerpt(
    $scope: String!
    $documentId: ID!
    $documentVersion: ID!
    $startOffset: Int!
    $endOffset: Int!
    $margin: Int
  ) {
    documentExcerpt(
      scope: $scope
      documentId: $documentId
      documentVersion: $documentVersion
      startOffset: $startOffset
      endOffset: $endOffset
      margin: $margin
    ) {
      before
      quote
      after
      moreBefore
      moreAfter
    }
  }
`);

/** Code points on each side of the span. The second is the most that the service gives. */
const [DEFAULT_MARGIN, MAX_MARGIN] = [2000, 50_000];

export interface Span {
  scope: string;
  documentId: string;
  documentVersion: string;
  startOffset: number;
  endOffset: number;
}

/** The stored text around a span, with the span marked and scrolled into view. */
export function Excerpt({ span }: { span: Span }) {
  const { scope, documentId, documentVersion, startOffset, endOffset } = span;
  const [margin, setMargin] = useState(DEFAULT_MARGIN);
  const query = useQuery(EXCERPT, {
    scope,
    documentId,
    documentVersion,
    startOffset,
    endOffset,
    margin,
  });
  const excerpt = query.data?.documentExcerpt;
  const mark = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    // scrollIntoView would move the page as well.
    const text = mark.current?.parentElement;
    if (mark.current && text) text.scrollTop = mark.current.offsetTop - text.clientHeight / 3;
  }, [excerpt]);

  if (!excerpt) return <Pending query={query} />;
  return (
    <>
      <pre class="excerpt" tabIndex={0} lang={languageOf(excerpt.quote)}>
        {excerpt.moreBefore && '…'}
        {excerpt.before}
        <mark ref={mark}>{excerpt.quote}</mark>
        {excerpt.after}
        {excerpt.moreAfter && '…'}
      </pre>
      {margin === DEFAULT_MARGIN && (excerpt.moreBefore || excerpt.moreAfter) && (
        <button class="quiet" onClick={() => setMargin(MAX_MARGIN)}>
          {t.showMore}
        </button>
      )}
    </>
  );
}
