import { hash } from 'node:crypto';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
} from '@aws-sdk/client-s3';
import { VaultUnreachable } from '../vault-errors.js';
import type { ObjectLocks, ObjectStore, StoredObject } from './object-store.js';
import { asFolder, S3Bucket } from './s3-bucket.js';
import { S3Locks } from './s3-locks.js';
import type { S3Settings } from './s3.settings.js';

/** An object store under a prefix of an S3 bucket. */
export class S3Store implements ObjectStore {
  private readonly bucket: S3Bucket;
  private known: { locks: ObjectLocks | undefined } | undefined;

  constructor(
    readonly location: string,
    settings: S3Settings,
  ) {
    this.bucket = new S3Bucket(location, settings);
  }

  /** Does nothing: a prefix needs no creating, and the bucket's owner creates the bucket. */
  prepare(): Promise<void> {
    return Promise.resolve();
  }

  async create(objects: StoredObject[]): Promise<void> {
    await Promise.all(objects.map((object) => this.put(object)));
  }

  read(path: string): Promise<Buffer | undefined> {
    return this.bucket.send(async (client, options) => {
      const { Body } = await client.send(new GetObjectCommand(this.bucket.objectAt(path)), options);
      return Buffer.from((await Body?.transformToByteArray()) ?? []);
    }, 'NoSuchKey');
  }

  async list(folder: string): Promise<string[]> {
    const { Key: prefix } = this.bucket.objectAt(asFolder(folder));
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
    await Promise.all(paths.map((path) => this.delete(path)));
  }

  async hidden(folder: string): Promise<string[]> {
    const start = asFolder(folder);
    return ((await this.bucket.versionsUnder(start)) ?? [])
      .filter(({ isMarker, isLatest }) => isMarker && isLatest)
      .map(({ key }) => key.slice(start.length));
  }

  async reveal(paths: string[]): Promise<void> {
    const removeMarkers = async (path: string) => {
      for (const { versionId: VersionId, isMarker } of await this.bucket.versionsOf(path)) {
        if (!isMarker) continue;
        const command = new DeleteObjectCommand({ ...this.bucket.objectAt(path), VersionId });
        await this.bucket.send((client, options) => client.send(command, options));
      }
    };
    await Promise.all(paths.map(removeMarkers));
  }

  async locks(): Promise<ObjectLocks | undefined> {
    this.known ??= { locks: await S3Locks.of(this.bucket) };
    return this.known.locks;
  }

  /** An interrupted PUT leaves nothing. */
  discardUnfinished(): Promise<void> {
    return Promise.resolve();
  }

  private async put({ path, bytes }: StoredObject): Promise<void> {
    const command = new PutObjectCommand({
      ...this.bucket.objectAt(path),
      Body: bytes,
      IfNoneMatch: '*',
      // A bucket with Object Lock refuses uploads without this header.
      ContentMD5: hash('md5', bytes, 'base64'),
    });
    await this.bucket.send(
      (client, options) => client.send(command, options),
      'PreconditionFailed',
    );
  }

  /**
   * Lists one page. A 200 whose body is not a complete listing is an error, since it would look
   * like a folder with no tombstones.
   */
  private async listPage(Prefix: string, ContinuationToken: string | undefined) {
    const input = { Bucket: this.bucket.name, Delimiter: '/', Prefix, ContinuationToken };
    const page = await this.bucket.send((client, options) =>
      client.send(new ListObjectsV2Command(input), options),
    );
    if (page?.IsTruncated === undefined || (page.IsTruncated && !page.NextContinuationToken)) {
      throw new VaultUnreachable(this.location, 'the server gave a listing that is not whole');
    }
    const keys = [
      ...(page.Contents ?? []).map(({ Key }) => Key ?? ''),
      ...(page.CommonPrefixes ?? []).map((folder) => folder.Prefix ?? ''),
    ];
    return { keys, nextToken: page.NextContinuationToken };
  }

  /** In a versioned bucket a plain DELETE only hides an object, so its versions go first. */
  private async delete(path: string): Promise<void> {
    await this.bucket.deleteVersions(path);
    if (!(await this.bucket.head(path))) return;
    const command = new DeleteObjectCommand(this.bucket.objectAt(path));
    await this.bucket.send((client, options) => client.send(command, options), 'NoSuchKey');
  }
}
