import { graphql } from '../../api/graphql';
import { useQuery } from '../../api/use-query';
import { textFor } from '../../language';
import { Notice, Pending } from '../../ui/notices';
import { type LeftOut, unsentFiles } from './send-files';
import { t } from './texts';

const FILES = graphql(`
  query LeftOutFiles($ingestionId: ID!) {
    failed: ingestionFiles(ingestionId: $ingestionId, status: "failed", limit: 100) {
      ...Files
    }
    skipped: ingestionFiles(ingestionId: $ingestionId, status: "skipped", limit: 100) {
      ...Files
    }
    erased: ingestionFiles(ingestionId: $ingestionId, status: "erased", limit: 100) {
      ...Files
    }
    all: ingestionFiles(ingestionId: $ingestionId, limit: 100) {
      items {
        warnings
      }
    }
  }

  fragment Files on IngestionFilePage {
    items {
      documentId
      status
      code
      message
    }
    nextCursor
  }
`);

/** The files of an upload that were left out, and why, and those that were only partly read. */
export function FileOutcomes({ ingestionId }: { ingestionId: string }) {
  const query = useQuery(FILES, { ingestionId });
  if (!query.data) return query.error ? <Pending query={query} /> : null;
  const { failed, skipped, erased, all } = query.data;
  const pages = [failed, erased, skipped];
  const leftOut: LeftOut[] = [
    ...unsentFiles(ingestionId),
    ...pages
      .flatMap(({ items }) => items)
      .map(({ documentId, status, code, message }) => {
        // The service's message advises a Content-Type, which a console user cannot set, so it is
        // replaced unless it says what to install.
        const known = !message?.includes('Tesseract') && textFor(t.upload.reasons, code ?? status);
        return { documentId, reason: known || (message ?? '') };
      }),
  ];
  const warnings = all.items.flatMap((file) => file.warnings);
  return (
    <>
      {leftOut.length > 0 && (
        <Notice tone="bad">
          <strong>{t.upload.leftOut}</strong>
          <ul tabIndex={0}>
            {leftOut.map(({ documentId, reason }, index) => (
              <li key={index}>
                {reason.includes(documentId) ? reason : `${documentId}: ${reason}`}
              </li>
            ))}
            {pages.some(({ nextCursor }) => nextCursor) && <li>{t.upload.andMore}</li>}
          </ul>
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="warn">
          <ul tabIndex={0} lang="en">
            {warnings.map((warning, index) => (
              <li key={index}>{warning}</li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
