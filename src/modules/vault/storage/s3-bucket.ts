import { AwsClient } from 'aws4fetch';
import { getElementsByTagName, textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { OperatorError } from '../../../common/operator-error.js';
import { VaultUnreachable, WrongVault } from '../vault-errors.js';
import type { S3Settings } from './s3.settings.js';

const REQUESTS_AT_ONCE = 16;
/** For a request with all its retries. */
const TIMEOUT_MS = 30_000;
const BACK_OFF = { retries: 4, minTimeout: 50, randomize: true };
/** Besides a 429 and any 5xx, which is how Amazon says `SlowDown`. */
const PASSING_ERRORS = ['ConditionalRequestConflict', 'OperationAborted', 'RequestTimeout'];

interface S3Request {
  method: 'GET' | 'HEAD' | 'PUT' | 'DELETE';
  key?: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: Buffer;
}

interface S3Reply {
  headers: Headers;
  body: Buffer;
  /** S3's error code, or `HTTP 404` and the like for a refusal that has none. */
  error?: string;
}

/** Signed requests to one bucket. Each must be safe to repeat. */
export class S3Bucket {
  private readonly client: AwsClient;
  private readonly url: string;
  private readonly region: string;
  private readonly limit = pLimit(REQUESTS_AT_ONCE);

  constructor(
    private readonly location: string,
    { endpoint, region, accessKeyId, secretAccessKey, sessionToken }: S3Settings,
  ) {
    if (!accessKeyId || !secretAccessKey) {
      throw new OperatorError('An s3:// vault needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
    }
    if (endpoint && !/^https?:\/\/[^@]+$/.test(endpoint)) {
      throw new OperatorError('AWS_ENDPOINT_URL must look like https://host:port.');
    }
    const signing = { region, accessKeyId, secretAccessKey, sessionToken };
    this.client = new AwsClient({ ...signing, service: 's3', retries: 0 });
    this.url = bucketUrl(new URL(location).hostname, region, endpoint);
    this.region = region;
  }

  /** Resolves to undefined where the server gives one of the errors that are `expected`. */
  async send(request: S3Request, ...expected: string[]): Promise<S3Reply | undefined> {
    const reply = await this.limit(() => this.exchange(request));
    if (reply.error === undefined) return reply;
    if (expected.includes(reply.error)) return undefined;
    if (reply.error === 'NoSuchBucket') {
      throw new WrongVault(`The bucket of ${this.location} does not exist.`);
    }
    const region = reply.headers.get('x-amz-bucket-region') ?? this.region;
    const advice = region === this.region ? '' : `. Set AWS_REGION to ${region}`;
    throw new VaultUnreachable(this.location, `the server answered ${reply.error}${advice}`);
  }

  private exchange(request: S3Request): Promise<S3Reply> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const attempt = () =>
      this.attempt(request, signal).catch((error: unknown) => {
        const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
        throw new VaultUnreachable(this.location, cause?.code ?? cause?.message ?? message);
      });
    return pRetry(attempt, { ...BACK_OFF, shouldRetry: () => !signal.aborted });
  }

  /** Rejects where another try may do better. A redirect is not followed: the host is signed. */
  private async attempt({ key = '', query, ...request }: S3Request, signal: AbortSignal) {
    const url = new URL(`${this.url}/${key.split('/').map(encodeURIComponent).join('/')}`);
    url.search = new URLSearchParams(query).toString().replaceAll('+', '%20');
    const response = await this.client.fetch(url, { ...request, signal, redirect: 'manual' });
    const { ok, status, headers } = response;
    const body = Buffer.from(await response.arrayBuffer());
    if (ok) return { headers, body };
    const [error = `HTTP ${status}`] = xmlFields(body.toString())('Code');
    if (status >= 500 || status === 429 || PASSING_ERRORS.includes(error)) {
      throw new Error(`the server answered ${error}`);
    }
    return { headers, body, error };
  }
}

export function xmlFields(xml: string): (name: string) => string[] {
  const document = parseDocument(xml, { xmlMode: true });
  return (name) => getElementsByTagName(name, document).map((field) => textContent(field));
}

function bucketUrl(bucket: string, region: string, endpoint: string | undefined): string {
  if (endpoint) return `${endpoint.replace(/\/+$/, '')}/${bucket}`;
  // Amazon's certificate does not cover a bucket with a dot in its name.
  if (bucket.includes('.')) return `https://s3.${region}.amazonaws.com/${bucket}`;
  return `https://${bucket}.s3.${region}.amazonaws.com`;
}
