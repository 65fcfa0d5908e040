import { sql, type Transaction } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationReplayer } from '../../audit/index.js';

/** The record of a key rotation that the vault keeps. It holds no secret. */
export interface KeyChange {
  publicKey: string;
  /** The key that the rotation retired, if there was one. */
  former: { keyId: string; publicKey: string }[];
}

/**
 * Replays a rotation that a restored backup has missed, so that bundles signed with the newer key
 * still verify.
 */
@RevocationReplayer()
export class KeyRotationReplayer implements RevocationHandler<KeyChange> {
  readonly kind = 'signing-key-rotation';

  /**
   * The key becomes current only in place of an older key. A new database keeps the key of the
   * process that started it.
   */
  async replay(tx: Transaction, { resource, details, at }: Revocation<KeyChange>): Promise<void> {
    await tx.run(sql`LOCK signing_keys IN EXCLUSIVE MODE`);
    if (await tx.maybe(sql`SELECT FROM signing_keys WHERE key_id = ${resource}`)) return;
    const takesOver = await tx.run(sql`
      UPDATE signing_keys SET retired_at = ${at} WHERE retired_at IS NULL AND created_at < ${at}`);
    await tx.run(sql`
      INSERT INTO signing_keys (key_id, public_key, created_at, retired_at)
      VALUES (${resource}, ${details.publicKey}, ${at}, ${takesOver ? null : at})`);
    for (const { keyId, publicKey } of details.former) {
      await tx.run(sql`
        INSERT INTO signing_keys (key_id, public_key, created_at, retired_at)
        VALUES (${keyId}, ${publicKey}, ${at}::timestamptz - interval '1 second', ${at})
        ON CONFLICT DO NOTHING`);
    }
  }
}

/**
 * Replays a revocation that a restored backup has missed, so that a leaked key is not published
 * again.
 */
@RevocationReplayer()
export class KeyRevocationReplayer implements RevocationHandler {
  readonly kind = 'signing-key';

  /** A key that the database does not know is recorded too, so that no process brings it back. */
  async replay(tx: Transaction, { resource, at }: Revocation): Promise<void> {
    await tx.run(sql`
      INSERT INTO signing_keys AS known (key_id, public_key, created_at, retired_at, revoked_at)
      VALUES (${resource}, '', ${at}, ${at}, ${at})
      ON CONFLICT (key_id) DO UPDATE
      SET retired_at = coalesce(known.retired_at, ${at}), revoked_at = coalesce(known.revoked_at, ${at})`);
  }
}
