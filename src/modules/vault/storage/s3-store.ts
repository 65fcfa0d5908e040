import { hash } from 'node:crypto';
import { sha256 } from '../../../common/hashing.js';
import { VaultUnreachable } from '../vault-errors.js';
import type { ObjectStore, StoredObject } from './object-store.js';
import { S3Bucket, xmlFields } from './s3-bucket.js';
import type { S3Settings } from './s3.settings.js';

/** How a policy or Object Lock refuses the deletion of a version. */
const VERSION_KEPT = ['AccessDenied', 'InvalidRequest'];

export class S3Store implements ObjectStore {
  private readonly bucket: S3Bucket;
  private readonly prefix: string;

  constructor(
    readonly location: string,
    settings: S3Settings,
  ) {
    this.bucket = new S3Bucket(location, settings);
    this.prefix = asFolder(decodeURIComponent(new URL(location).pathname));
  }

  /** A prefix needs no making, and the bucket is its owner's to make. */
  prepare(): Promise<void> {
    return Promise.resolve();
  }

  async create(objects: StoredObject[]): Promise<void> {
    await Promise.all(objects.map((object) => this.put(object)));
  }

  async read(path: string): Promise<Buffer | undefined> {
    return (await this.bucket.send({ method: 'GET', key: this.prefix + path }, 'NoSuchKey'))?.body;
  }

  async list(folder: string): Promise<string[]> {
    const prefix = this.prefix + asFolder(folder);
    const names = new Set<string>();
    let token: string | undefined;
    do {
      const page = await this.listPage(prefix, token);
      for (const key of page.keys) names.add(key.slice(prefix.length).replace(/\/$/, ''));
      token = page.nextToken;
    } while (token);
    return [...names].filter(Boolean).sort();
  }

  async remove(paths: string[]): Promise<void> {
    await Promise.all(paths.map((path) => this.delete(this.prefix + path)));
  }

  /** An interrupted PUT leaves nothing. */
  discardUnfinished(): Promise<void> {
    return Promise.resolve();
  }

  private async put({ path, bytes: body }: StoredObject): Promise<void> {
    const headers = {
      'if-none-match': '*',
      'x-amz-content-sha256': sha256(body),
      // A bucket with Object Lock takes nothing without it.
      'content-md5': hash('md5', body, 'base64'),
    };
    const key = this.prefix + path;
    await this.bucket.send({ method: 'PUT', key, headers, body }, 'PreconditionFailed');
  }

  /** A 200 may hold broken XML, which must not pass for a folder with no tombstones in it. */
  private async listPage(prefix: string, token: string | undefined) {
    const from = token ? { 'continuation-token': token } : undefined;
    const query = { 'list-type': '2', delimiter: '/', prefix, ...from };
    const xml = (await this.bucket.send({ method: 'GET', query }))?.body.toString() ?? '';
    const fields = xmlFields(xml);
    const [nextToken] = fields('NextContinuationToken');
    const goesOn = fields('IsTruncated').includes('true');
    if (!/<\/ListBucket\w+>\s*$/.test(xml) || (goesOn && !nextToken)) {
      throw new VaultUnreachable(this.location, 'the server gave a listing that is not whole');
    }
    return { keys: [...fields('Key'), ...fields('Prefix')], nextToken };
  }

  /**
   * In a versioned bucket a plain DELETE only hides an object, so its versions go first. Where the
   * bucket's owner forbids that, hiding it is all that can be done.
   */
  private async delete(key: string): Promise<void> {
    for (let deleted: string | undefined; ;) {
      const current = await this.bucket.send({ method: 'HEAD', key }, 'HTTP 404');
      if (!current) return;
      const versionId = current.headers.get('x-amz-version-id');
      if (!versionId || versionId === deleted) break;
      const request = { method: 'DELETE', key, query: { versionId } } as const;
      await this.bucket.send(request, 'NoSuchKey', 'NoSuchVersion', ...VERSION_KEPT);
      deleted = versionId;
    }
    await this.bucket.send({ method: 'DELETE', key }, 'NoSuchKey');
  }
}

function asFolder(path: string): string {
  return path
    .split('/')
    .map((segment) => segment && `${segment}/`)
    .join('');
}
