import pLimit from 'p-limit';
import { execute, graphql } from '../../api/graphql';
import { ApiError, send, withRetries } from '../../api/http';
import type { Upload } from './dropped-files';

const PUBLISH = graphql(`
  mutation Publish($scope: String!, $put: [DocumentVersionInput!]) {
    publishCorpusVersion(scope: $scope, input: { put: $put }) {
      status
    }
  }
`);

const AT_ONCE = 3;
/** The service hangs up on a larger body, which a browser reports only as a network fault. */
const MAX_FILE_MIB = 64;

export interface Publication {
  stored: number;
  refused: { documentId: string; reason: string }[];
  /** The scope's gate has not let the new version go live. */
  held: boolean;
}

/** Stores each file, then publishes one corpus version with all that could be read. */
export async function publishFiles(
  scope: string,
  uploads: Upload[],
  onProgress: (done: number) => void,
): Promise<Publication> {
  const put: { documentId: string; documentVersion: string }[] = [];
  const refused: Publication['refused'] = [];
  const inTurn = pLimit(AT_ONCE);

  async function attempt(upload: Upload) {
    const { documentId } = upload;
    try {
      put.push({ documentId, documentVersion: await store(scope, upload) });
    } catch (error) {
      if (!(error instanceof ApiError) || error.transient) throw error;
      refused.push({ documentId, reason: error.message });
    }
    onProgress(put.length + refused.length);
  }

  await Promise.all(uploads.map((upload) => inTurn(attempt, upload))).finally(inTurn.clearQueue);
  if (put.length === 0) return { stored: 0, refused, held: false };
  const { publishCorpusVersion } = await execute(PUBLISH, { scope, put });
  return { stored: put.length, refused, held: publishCorpusVersion.status === 'held' };
}

/** Raw files are the one thing that GraphQL does not carry. */
async function store(scope: string, { documentId, file }: Upload): Promise<string> {
  if (file.size > MAX_FILE_MIB * 2 ** 20)
    throw new ApiError(413, `It is over ${MAX_FILE_MIB} MiB.`);
  const path = ['v1', 'corpora', scope, 'documents', documentId].map(encodeURIComponent).join('/');
  const stored = await withRetries(() =>
    send<{ documentVersion: string }>('PUT', `${path}?publish=false`, file),
  );
  return stored.documentVersion;
}
