import type { KeyObject } from 'node:crypto';
import { type Database, sql } from '../../../common/database/index.js';
import { OperatorError } from '../../../common/operator-error.js';
import { type AuditLog, type RevocationLog, SYSTEM_ACTOR } from '../../audit/index.js';
import { SigningKeyRow } from '../entities/signing-key.entity.js';
import { keyIdOf, publicKeyOf } from '../format/signature.js';
import type { KeyChange } from './key-replayers.js';
import type { SigningSecret } from './signing-secret.js';

/**
 * Lists, rotates and revokes signing keys for the command line. It uses the database directly,
 * because the service cannot start while its key is lost.
 */
export class KeyRotation {
  constructor(
    private readonly db: Database,
    private readonly secret: SigningSecret,
    private readonly audit: AuditLog,
    private readonly revocations: RevocationLog,
  ) {}

  list(): Promise<SigningKeyRow[]> {
    return this.db.orm.find(SigningKeyRow, { order: { createdAt: 'DESC' } });
  }

  /** Retires the current key, and resolves to the id of the new one. */
  async rotate(): Promise<string> {
    const key = (await this.unpublishedKey()) ?? this.secret.next();
    const keyId = keyIdOf(key);
    await this.db.transaction(async (tx) => {
      await tx.run(sql`LOCK signing_keys IN EXCLUSIVE MODE`);
      const former = await tx.rows<KeyChange['former'][number]>(sql`
        UPDATE signing_keys SET retired_at = now() WHERE retired_at IS NULL RETURNING key_id, public_key`);
      const added = await tx.run(sql`
        INSERT INTO signing_keys (key_id, public_key) VALUES (${keyId}, ${publicKeyOf(key)})
        ON CONFLICT DO NOTHING`);
      if (!added)
        throw new OperatorError(
          'This key is or was in use. Set FOOTNOTE_SIGNING_KEY to a new one.',
        );
      const entry = { projectId: null, actor: SYSTEM_ACTOR, resource: keyId };
      const details: KeyChange = { publicKey: publicKeyOf(key), former };
      await this.audit.record(tx, { ...entry, action: 'signing_key.rotated' });
      await this.revocations.record(tx, { ...entry, kind: 'signing-key-rotation', details });
    });
    return keyId;
  }

  revoke(keyId: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      const key = await tx.orm.findOneBy(SigningKeyRow, { keyId });
      if (!key) throw new OperatorError('No such key. `footnote signing-key list` shows them.');
      if (!key.retiredAt)
        throw new OperatorError(
          'That is the current key. Run `footnote signing-key rotate` first.',
        );
      const revoked = await tx.run(sql`
        UPDATE signing_keys SET revoked_at = now() WHERE key_id = ${keyId} AND revoked_at IS NULL`);
      if (!revoked) return;
      const entry = { projectId: null, actor: SYSTEM_ACTOR, resource: keyId };
      await this.audit.record(tx, { ...entry, action: 'signing_key.revoked' });
      await this.revocations.record(tx, { ...entry, kind: 'signing-key' });
    });
  }

  /**
   * Returns this machine's key if the database does not know it, as after a restore. Rotating to
   * that key keeps its bundles verifiable.
   */
  private async unpublishedKey(): Promise<KeyObject | undefined> {
    const key = this.secret.existing();
    const known = key && (await this.db.orm.existsBy(SigningKeyRow, { keyId: keyIdOf(key) }));
    return known ? undefined : key;
  }
}
