import {
  DeleteObjectCommand,
  HeadObjectCommand,
  type HeadObjectCommandOutput,
  ListObjectVersionsCommand,
  type S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { VaultUnreachable, WrongVault } from '../vault-errors.js';
import { s3ClientFor } from './s3-client.js';
import type { S3Settings } from './s3.settings.js';

const MAX_CONCURRENT_REQUESTS = 16;
/** The time limit of a request, including all its retries. */
const TIMEOUT_MS = 30_000;
/** The SDK retries after throttling and server errors, but not after these. */
const CONFLICTS = ['ConditionalRequestConflict', 'OperationAborted'];
/**
 * The errors with which a policy, or a server that lacks a feature, refuses an optional request.
 */
export const UNAVAILABLE = ['AccessDenied', 'NotImplemented', 'MethodNotAllowed'];
/**
 * The errors with which the deletion of a version is refused. Object Lock uses `InvalidRequest`.
 */
const DELETE_REFUSALS = [...UNAVAILABLE, 'InvalidRequest'];

export interface Version {
  key: string;
  versionId: string;
  /** Whether this is a delete marker, which hides the other versions while it is the latest. */
  isMarker: boolean;
  isLatest: boolean;
}

type Request<Reply> = (client: S3Client, options: { abortSignal: AbortSignal }) => Promise<Reply>;

/**
 * Sends requests to a vault's bucket and prefix, with a time limit and retries. Each request must
 * be idempotent.
 */
export class S3Bucket {
  readonly name: string;
  private readonly prefix: string;
  private readonly client: S3Client;
  private readonly limit = pLimit(MAX_CONCURRENT_REQUESTS);

  constructor(
    private readonly location: string,
    settings: S3Settings,
  ) {
    const { hostname, pathname } = new URL(location);
    this.name = hostname;
    this.prefix = asFolder(decodeURIComponent(pathname));
    this.client = s3ClientFor(settings);
  }

  objectAt(path: string): { Bucket: string; Key: string } {
    return { Bucket: this.name, Key: this.prefix + path };
  }

  /**
   * Sends a request. Resolves to undefined if the server answers with one of the `expected` errors.
   */
  send<Reply>(request: Request<Reply>, ...expected: string[]): Promise<Reply | undefined> {
    return this.limit(async () => {
      const abortSignal = AbortSignal.timeout(TIMEOUT_MS);
      try {
        return await pRetry(() => request(this.client, { abortSignal }), {
          retries: 4,
          minTimeout: 50,
          randomize: true,
          shouldRetry: ({ error }) => CONFLICTS.includes(error.name),
        });
      } catch (error) {
        if (expected.includes((error as Error).name)) return undefined;
        throw this.toVaultError(error as Error, abortSignal);
      }
    });
  }

  head(path: string, VersionId?: string): Promise<HeadObjectCommandOutput | undefined> {
    const command = new HeadObjectCommand({ ...this.objectAt(path), VersionId });
    return this.send((client, options) => client.send(command, options), 'NotFound');
  }

  /**
   * Lists the versions of every path with this prefix, with the path as `key`. Resolves to
   * undefined if versions may not be listed.
   */
  async versionsUnder(start: string): Promise<Version[] | undefined> {
    const versions: Version[] = [];
    const first = { Bucket: this.name, Prefix: this.prefix + start };
    for (let from = {}; ;) {
      const command = new ListObjectVersionsCommand({ ...first, ...from });
      const page = await this.send(
        (client, options) => client.send(command, options),
        ...UNAVAILABLE,
      );
      if (!page) return undefined;
      const markers = page.DeleteMarkers ?? [];
      for (const entry of [...(page.Versions ?? []), ...markers]) {
        const { Key = '', VersionId: versionId = 'null', IsLatest: isLatest = false } = entry;
        const key = Key.slice(this.prefix.length);
        versions.push({ key, versionId, isLatest, isMarker: markers.includes(entry) });
      }
      if (!page.IsTruncated || !page.NextKeyMarker) return versions;
      from = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
    }
  }

  /** Lists one object's versions, or only the current one if versions may not be listed. */
  async versionsOf(path: string): Promise<Version[]> {
    const listed = await this.versionsUnder(path);
    if (listed) return listed.filter(({ key }) => key === path);
    const versionId = (await this.head(path))?.VersionId;
    return versionId ? [{ key: path, versionId, isMarker: false, isLatest: true }] : [];
  }

  /**
   * Deletes as many of an object's versions as allowed. Delete markers go last, and only if no
   * version is left for them to hide.
   */
  async deleteVersions(path: string, BypassGovernanceRetention?: true): Promise<void> {
    const versions = await this.versionsOf(path);
    for (const markers of [false, true]) {
      const replies = await Promise.all(
        versions
          .filter(({ isMarker }) => isMarker === markers)
          .map(({ versionId: VersionId }) => {
            const input = { ...this.objectAt(path), VersionId, BypassGovernanceRetention };
            return this.send(
              (client, options) => client.send(new DeleteObjectCommand(input), options),
              ...['NoSuchKey', 'NoSuchVersion', ...DELETE_REFUSALS],
            );
          }),
      );
      if (replies.includes(undefined)) return;
    }
  }

  private toVaultError(error: NodeJS.ErrnoException, timeout: AbortSignal): Error {
    if (error.name === 'NoSuchBucket') {
      return new WrongVault(`The bucket of ${this.location} does not exist.`);
    }
    let reason = error.code ?? error.message.split('\n')[0];
    if (timeout.aborted) reason = `no answer within ${TIMEOUT_MS / 1000} seconds`;
    if (error instanceof S3ServiceException) {
      const isNamed = !error.name.startsWith('Unknown');
      reason = `the server answered ${isNamed ? error.name : `HTTP ${error.$metadata.httpStatusCode}`}`;
    }
    if (error.name === 'CredentialsProviderError') {
      reason = `there are no credentials (${error.message}). Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or give the machine a role`;
    }
    return new VaultUnreachable(this.location, reason ?? error.name);
  }
}

export function asFolder(path: string): string {
  return path
    .split('/')
    .map((segment) => segment && `${segment}/`)
    .join('');
}
