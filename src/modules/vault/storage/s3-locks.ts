import {
  GetObjectLockConfigurationCommand,
  type ObjectLockLegalHoldStatus,
  PutObjectLegalHoldCommand,
  PutObjectRetentionCommand,
} from '@aws-sdk/client-s3';
import type { ObjectLocks } from './object-store.js';
import { type S3Bucket, UNAVAILABLE } from './s3-bucket.js';

const NO_LOCK = ['ObjectLockConfigurationNotFoundError', 'NoSuchObjectLockConfiguration'];
const GONE = ['NoSuchKey', 'NoSuchVersion'];

/** S3's Object Lock. A lock belongs to one version of an object. */
export class S3Locks implements ObjectLocks {
  private constructor(private readonly bucket: S3Bucket) {}

  /**
   * Resolves to undefined unless the bucket has Object Lock, and the credentials may read that
   * setting.
   */
  static async of(bucket: S3Bucket): Promise<S3Locks | undefined> {
    const command = new GetObjectLockConfigurationCommand({ Bucket: bucket.name });
    const reply = await bucket.send(
      (client, options) => client.send(command, options),
      ...[...NO_LOCK, ...UNAVAILABLE, 'InvalidRequest', 'InvalidArgument', 'NotFound'],
    );
    const isEnabled = reply?.ObjectLockConfiguration?.ObjectLockEnabled === 'Enabled';
    return isEnabled ? new S3Locks(bucket) : undefined;
  }

  /**
   * S3 refuses to shorten a retention, so this tries once more in case another writer has just set
   * a longer one.
   */
  retain(path: string, until: Date): Promise<void> {
    const wholeSeconds = new Date(Math.ceil(until.getTime() / 1000) * 1000);
    return this.extend(path, wholeSeconds).catch(() => this.extend(path, wholeSeconds));
  }

  hold(path: string): Promise<void> {
    return this.setHold(path, 'ON');
  }

  async release(path: string): Promise<void> {
    for (const { versionId, isMarker } of await this.bucket.versionsOf(path)) {
      if (!isMarker) await this.setHold(path, 'OFF', versionId);
    }
  }

  async override(path: string): Promise<void> {
    await this.release(path);
    await this.bucket.deleteVersions(path, true);
  }

  private async extend(path: string, RetainUntilDate: Date): Promise<void> {
    const current = await this.bucket.head(path);
    const lockedUntil = current?.ObjectLockRetainUntilDate ?? new Date(0);
    if (!current || lockedUntil >= RetainUntilDate || RetainUntilDate <= new Date()) return;
    // The bucket's default may be compliance mode, which cannot be changed while the retention
    // lasts.
    const Mode = lockedUntil > new Date() ? current.ObjectLockMode : 'GOVERNANCE';
    const command = new PutObjectRetentionCommand({
      ...this.bucket.objectAt(path),
      VersionId: current.VersionId,
      Retention: { Mode, RetainUntilDate },
    });
    await this.bucket.send((client, options) => client.send(command, options), ...GONE);
  }

  private async setHold(path: string, Status: ObjectLockLegalHoldStatus, versionId?: string) {
    const current = await this.bucket.head(path, versionId);
    if (!current || (current.ObjectLockLegalHoldStatus ?? 'OFF') === Status) return;
    const command = new PutObjectLegalHoldCommand({
      ...this.bucket.objectAt(path),
      VersionId: current.VersionId,
      LegalHold: { Status },
    });
    await this.bucket.send((client, options) => client.send(command, options), ...GONE);
  }
}
