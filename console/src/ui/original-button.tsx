import { execute, graphql } from '../api/graphql';
import { useAction } from '../api/use-action';
import { Failure } from './notices';
import { t } from './texts';

const CREATE_LINK = graphql(`
  mutation CreateOriginalLink($scope: String!, $documentId: ID!, $documentVersion: ID!) {
    createOriginalLink(scope: $scope, documentId: $documentId, documentVersion: $documentVersion) {
      path
    }
  }
`);

interface Props {
  scope: string;
  documentId: string;
  documentVersion: string;
  page?: number | null;
}

/** Opens a PDF in a tab of its own, at `page`. Any other file is saved. */
export function OriginalButton({ scope, documentId, documentVersion, page }: Props) {
  const isPdf = /\.pdf$/i.test(documentId);
  const show = useAction(async () => {
    // Safari allows a new tab only during the click.
    const tab = isPdf ? open() : null;
    try {
      const reply = await execute(CREATE_LINK, { scope, documentId, documentVersion });
      const address = new URL(`.${reply.createOriginalLink.path}`, location.href);
      if (isPdf && page) address.hash = `page=${page}`;
      (tab ?? window).location.href = address.href;
    } catch (error) {
      tab?.close();
      throw error;
    }
  });
  return (
    <>
      <button disabled={show.busy} onClick={() => show.run()}>
        {isPdf ? t.openPdf(page) : t.saveOriginal}
      </button>
      <Failure error={show.error} />
    </>
  );
}
