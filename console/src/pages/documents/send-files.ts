import pLimit from 'p-limit';
import { execute, graphql } from '../../api/graphql';
import { ApiError, request, withRetries } from '../../api/http';
import { sessionToken } from '../../api/session';
import { describeFailure } from '../../ui/describe-failure';
import { t } from './texts';

const CREATE = graphql(`
  mutation CreateIngestion($scope: String!) {
    createIngestion(input: { scope: $scope }) {
      ingestionId
    }
  }
`);

const START = graphql(`
  mutation StartIngestion($ingestionId: ID!) {
    startIngestion(ingestionId: $ingestionId) {
      ingestion {
        status
      }
    }
  }
`);

const UPLOAD_CONCURRENCY = 3;
/** The service hangs up on a larger body, which a browser reports only as a network fault. */
const MAX_FILE_MIB = 64;

export interface Upload {
  documentId: string;
  file: File;
}

export interface LeftOut {
  documentId: string;
  reason: string;
}

/** Sends the files and starts one ingestion of them. From then on the service needs no browser. */
export async function sendFiles(
  scope: string,
  uploads: Upload[],
  onProgress: (sent: number) => void,
): Promise<void> {
  // Another tab may sign in to another project meanwhile, which must not get the remaining files.
  const token = sessionToken();
  const { ingestionId } = (await execute(CREATE, { scope }, { token })).createIngestion;
  const limit = pLimit(UPLOAD_CONCURRENCY);
  const named = new Set<string>();
  const unsent: LeftOut[] = [];
  let done = 0;

  async function attempt(upload: Upload) {
    const { documentId } = upload;
    try {
      if (named.has(documentId)) throw new Error(t.upload.sameName);
      named.add(documentId);
      await sendFile(ingestionId, upload, token);
    } catch (error) {
      if (error instanceof ApiError && ![400, 413].includes(error.status)) throw error;
      unsent.push({ documentId, reason: describeFailure(error as Error) });
    }
    onProgress(++done);
  }

  await Promise.all(uploads.map((upload) => limit(attempt, upload))).finally(limit.clearQueue);
  await withRetries(() => execute(START, { ingestionId }, { token }));
  if (unsent.length > 0) sessionStorage.setItem(ingestionId, JSON.stringify(unsent));
}

/** The files that never reached the service, of which only this tab knows. */
export function unsentFiles(ingestionId: string): LeftOut[] {
  return JSON.parse(sessionStorage.getItem(ingestionId) ?? '[]') as LeftOut[];
}

/** Raw files are the one thing that GraphQL does not carry. */
async function sendFile(ingestionId: string, { documentId, file }: Upload, token: string | null) {
  if (file.size > MAX_FILE_MIB * 2 ** 20) throw new Error(t.upload.tooLarge(MAX_FILE_MIB));
  // Left to fetch, a file that cannot be read would look like a network fault too.
  const body = await file.arrayBuffer().catch(() => {
    throw new Error(t.upload.unreadable);
  });
  const path = `v1/ingestions/${ingestionId}/files/${encodeURIComponent(documentId)}`;
  const headers = { 'content-type': 'application/octet-stream' };
  await withRetries(() => request(path, { method: 'PUT', headers, body }, token));
}
