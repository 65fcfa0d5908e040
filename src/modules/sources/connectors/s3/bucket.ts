import { Readable } from 'node:stream';
import {
  GetObjectCommand,
  paginateListObjectsV2,
  S3Client,
  type S3ClientConfig,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import { UndiciHttpHandler } from '@smithy/undici-http-handler';
import { MEBIBYTE, PARSING_LIMITS } from '../../../parsing/index.js';
import { SourceFailure } from '../connector.js';
import { networkFailure } from '../network-failure.js';
import { type SyncSession, tooLarge } from '../sync-session.js';
import { readBody } from '../source-http.js';

/** The most objects under the prefix, whether they are documents or not. */
const MAX_OBJECTS = 500_000;

/**
 * The limit on a listing or an error reply. A page of a thousand of the longest keys is smaller.
 */
const MAX_REPLY_MEBIBYTES = 16;

export interface StoredObject {
  key: string;
  etag: string;
  bytes: number;
  isArchived: boolean;
}

/** A bucket, read with the source's own key or with none. */
export class Bucket {
  private readonly client: S3Client;

  constructor(
    private readonly session: SyncSession,
    private readonly name: string,
  ) {
    // The notice about Node 20 would break a log of JSON lines.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
    this.client = new S3Client(configurationOf(session));
  }

  list(prefix: string): Promise<StoredObject[]> {
    const { signal, context } = this.session;
    const input = { Bucket: this.name, Prefix: prefix };
    return this.withSourceFailures(async () => {
      const objects: StoredObject[] = [];
      let isWhole = false;
      const pages = paginateListObjectsV2({ client: this.client }, input, { abortSignal: signal });
      for await (const { Contents = [], IsTruncated } of pages) {
        for (const { Key = '', ETag, Size = 0, LastModified, StorageClass = '' } of Contents) {
          if (Key.endsWith('/') || !Key.startsWith(prefix)) continue;
          const etag = ETag ?? `${LastModified?.getTime()} ${Size}`;
          const isArchived = ['GLACIER', 'DEEP_ARCHIVE'].includes(StorageClass);
          objects.push({ key: Key, etag, bytes: Size, isArchived });
        }
        if (objects.length > MAX_OBJECTS) throw tooLarge(`has more than ${MAX_OBJECTS} objects`);
        context.onProgress({ found: objects.length, checked: 0 });
        isWhole = IsTruncated === false;
      }
      // The SDK reads a proxy's error page as an empty listing.
      if (!isWhole) throw this.failure('SOURCE_INCOMPLETE', 'was not listed to its end.');
      if (objects.length === 0) throw this.failure('SOURCE_NOT_FOUND', 'holds no objects.');
      return objects;
    });
  }

  get(key: string): Promise<Buffer> {
    const { session } = this;
    return this.withSourceFailures(async () => {
      const command = new GetObjectCommand({ Bucket: this.name, Key: key });
      const { Body } = await this.client.send(command, { abortSignal: session.signal });
      const bytes = await readBody(Body as Readable, PARSING_LIMITS.fileBytes, session);
      if (!bytes) throw this.failure('SOURCE_INCOMPLETE', 'changed during the sync.');
      return bytes;
    });
  }

  private async withSourceFailures<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const { name, $metadata } = error as Partial<S3ServiceException>;
      const status = $metadata?.httpStatusCode;
      const { endpoint = 'https://s3.amazonaws.com' } = this.session.source.options;
      if (!status) throw networkFailure(new URL(endpoint), error);
      // The server's message may repeat the key's id and the session token.
      const answer = `answered ${status}${/^[A-Za-z]{1,50}$/.test(name ?? '') ? ` (${name})` : ''}.`;
      if (status === 401 || status === 403 || name?.endsWith('Token')) {
        const advice =
          "Give the source a key that may list and read it: the server's own is never used.";
        throw this.failure('SOURCE_ACCESS_DENIED', `${answer} ${advice}`);
      }
      if (name === 'NoSuchBucket') throw this.failure('SOURCE_NOT_FOUND', answer);
      throw this.failure(status >= 500 ? 'SOURCE_UNREACHABLE' : 'SOURCE_INCOMPLETE', answer);
    }
  }

  private failure(code: SourceFailure['code'], fault: string): SourceFailure {
    return new SourceFailure(code, `${this.session.source.url} ${fault}`);
  }
}

/** Limits the size of listings and errors, which the SDK would read into memory whole. */
class LimitedHandler extends UndiciHttpHandler {
  override async handle(...call: Parameters<UndiciHttpHandler['handle']>) {
    const { response } = await super.handle(...call);
    if (call[0].query['x-id'] === 'GetObject' && response.statusCode < 300) return { response };
    const bytes = await readBody(response.body as Readable, MAX_REPLY_MEBIBYTES * MEBIBYTE);
    if (!bytes)
      throw tooLarge(`sent a listing or an error of more than ${MAX_REPLY_MEBIBYTES} MiB`);
    response.body = Readable.from([bytes]);
    return { response };
  }
}

/**
 * Everything that the SDK would otherwise take from the server's environment, profile or role is
 * given here. Those credentials open the vault, and any curator may name a bucket.
 */
function configurationOf({ source, dispatcher }: SyncSession): S3ClientConfig {
  const { endpoint, region = 'us-east-1' } = source.options;
  const { accessKeyId = '', secretAccessKey = '', sessionToken } = source.credentials;
  return {
    endpoint,
    region,
    credentials: { accessKeyId, secretAccessKey, sessionToken },
    ...(!accessKeyId && { signer: { sign: (request) => Promise.resolve(request) } }),
    ignoreConfiguredEndpointUrls: true,
    defaultsMode: 'standard',
    authSchemePreference: ['sigv4'],
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    followRegionRedirects: true,
    forcePathStyle: endpoint !== undefined,
    responseChecksumValidation: 'WHEN_REQUIRED',
    maxAttempts: 3,
    requestHandler: new LimitedHandler({ dispatcher }),
  };
}
