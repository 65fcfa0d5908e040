import { AwsClient } from 'aws4fetch';
import { getElementsByTagName, textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import pLimit from 'p-limit';
import { sha256 } from '../../../common/hashing.js';
import { OperatorError } from '../../../common/operator-error.js';
import { VaultUnreachable, WrongVault } from '../vault-errors.js';
import type { ObjectStore, StoredObject } from './object-store.js';
import type { S3Settings } from './s3.settings.js';

const REQUESTS_AT_ONCE = 16;
const REQUEST_TIMEOUT_MS = 30_000;

interface S3Request {
  method: 'GET' | 'PUT' | 'DELETE';
  headers?: Record<string, string>;
  body?: Buffer;
}

export class S3Store implements ObjectStore {
  private readonly client: AwsClient;
  private readonly bucketUrl: string;
  private readonly prefix: string;
  private readonly limit = pLimit(REQUESTS_AT_ONCE);

  constructor(
    readonly location: string,
    { endpoint, region, accessKeyId, secretAccessKey, sessionToken }: S3Settings,
  ) {
    if (!accessKeyId || !secretAccessKey) {
      throw new OperatorError('An s3:// vault needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
    }
    if (endpoint && !/^https?:\/\/[^@]+$/.test(endpoint)) {
      throw new OperatorError('AWS_ENDPOINT_URL must look like https://host:port.');
    }
    const signing = { region, accessKeyId, secretAccessKey, sessionToken };
    const { hostname: bucket, pathname } = new URL(location);
    this.client = new AwsClient({ ...signing, service: 's3', retries: 3 });
    this.prefix = asFolder(decodeURIComponent(pathname));
    this.bucketUrl = bucketUrl(bucket, region, endpoint);
  }

  /** A prefix needs no making, and the bucket is its owner's to make. */
  prepare(): Promise<void> {
    return Promise.resolve();
  }

  async create(objects: StoredObject[]): Promise<void> {
    await Promise.all(
      objects.map(({ path, bytes }) => {
        const headers = { 'if-none-match': '*', 'x-amz-content-sha256': sha256(bytes) };
        const request = { method: 'PUT', headers, body: bytes } as const;
        return this.send(this.urlOf(path), request, 'PreconditionFailed');
      }),
    );
  }

  read(path: string): Promise<Buffer | undefined> {
    return this.send(this.urlOf(path), { method: 'GET' }, 'NoSuchKey');
  }

  async list(folder: string): Promise<string[]> {
    const prefix = this.prefix + asFolder(folder);
    const query = new URLSearchParams({ 'list-type': '2', delimiter: '/', prefix });
    const names = new Set<string>();
    for (;;) {
      const url = `${this.bucketUrl}?${query.toString().replaceAll('+', '%20')}`;
      const page = xmlFields(await this.send(url, { method: 'GET' }));
      for (const key of [...page('Key'), ...page('Prefix')]) {
        const name = key.slice(prefix.length).replace(/\/$/, '');
        if (name) names.add(name);
      }
      const [token] = page('NextContinuationToken');
      if (!token) return [...names].sort();
      query.set('continuation-token', token);
    }
  }

  async remove(paths: string[]): Promise<void> {
    await Promise.all(
      paths.map((path) => this.send(this.urlOf(path), { method: 'DELETE' }, 'NoSuchKey')),
    );
  }

  /** An interrupted PUT leaves nothing. */
  discardUnfinished(): Promise<void> {
    return Promise.resolve();
  }

  private urlOf(path: string): string {
    return `${this.bucketUrl}/${(this.prefix + path).split('/').map(encodeURIComponent).join('/')}`;
  }

  /** Resolves to the body, or to undefined where the server gives the error `expected`. */
  private async send(url: string, request: S3Request, expected?: string) {
    const { ok, status, body } = await this.limit(() => this.exchange(url, request));
    if (ok) return body;
    const [code = `HTTP ${status}`] = xmlFields(body)('Code');
    if (code === expected) return undefined;
    if (code === 'NoSuchBucket') {
      throw new WrongVault(`The bucket of ${this.location} does not exist.`);
    }
    throw new VaultUnreachable(this.location, `the server answered ${code}`);
  }

  private async exchange(url: string, request: S3Request) {
    try {
      const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
      const response = await this.client.fetch(url, { ...request, signal, redirect: 'manual' });
      const body = Buffer.from(await response.arrayBuffer());
      return { ok: response.ok, status: response.status, body };
    } catch (error) {
      const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      throw new VaultUnreachable(this.location, cause?.code ?? cause?.message ?? message);
    }
  }
}

function bucketUrl(bucket: string, region: string, endpoint: string | undefined): string {
  if (endpoint) return `${endpoint.replace(/\/+$/, '')}/${bucket}`;
  // Amazon's certificate does not cover a bucket with a dot in its name.
  if (bucket.includes('.')) return `https://s3.${region}.amazonaws.com/${bucket}`;
  return `https://${bucket}.s3.${region}.amazonaws.com`;
}

function asFolder(path: string): string {
  return path
    .split('/')
    .map((segment) => segment && `${segment}/`)
    .join('');
}

function xmlFields(body: Buffer | undefined): (name: string) => string[] {
  const document = parseDocument(body?.toString() ?? '', { xmlMode: true });
  return (name) => getElementsByTagName(name, document).map((field) => textContent(field));
}
