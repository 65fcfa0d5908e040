import type { KeyObject } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Database, sql } from '../../../common/database/index.js';
import { OperatorError } from '../../../common/operator-error.js';
import { Problem } from '../../../common/problem.js';
import type { KeySetView } from '../api/key-set.views.js';
import { SigningKeyRow } from '../entities/signing-key.entity.js';
import { keyIdOf, publicKeyOf } from '../format/signature.js';
import { signingKeyFault } from './signing-key-checks.js';
import { SigningSecret } from './signing-secret.js';

/** Provides the key that signs bundles, and the public keys that verify them. */
@Injectable()
export class SigningKeysService implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly secret: SigningSecret,
  ) {}

  /**
   * Registers this process's key if the database has no current one. The key may already have a
   * row, replayed from the vault.
   */
  async onModuleInit(): Promise<void> {
    if (!(await this.db.orm.existsBy(SigningKeyRow, { retiredAt: IsNull() }))) {
      const key = this.secret.existingOrNew();
      await this.db.transaction(async (tx) => {
        await tx.run(sql`LOCK signing_keys IN EXCLUSIVE MODE`);
        await tx.run(sql`
          INSERT INTO signing_keys (key_id, public_key) SELECT ${keyIdOf(key)}, ${publicKeyOf(key)}
          WHERE NOT EXISTS (SELECT FROM signing_keys WHERE retired_at IS NULL)
          ON CONFLICT (key_id) DO UPDATE SET retired_at = NULL WHERE signing_keys.revoked_at IS NULL`);
      });
    }
    const fault = await signingKeyFault(this.db, this.secret);
    if (fault) throw new OperatorError(fault);
  }

  /**
   * Returns this process's key. A retired key still signs, so that processes can be restarted one
   * by one after a rotation.
   */
  async forSigning(): Promise<KeyObject> {
    const key = this.secret.existing();
    const published = key && { keyId: keyIdOf(key), revokedAt: IsNull() };
    if (published && (await this.db.orm.existsBy(SigningKeyRow, published))) return key;
    throw new Problem(
      503,
      'SIGNING_KEY_UNAVAILABLE',
      'This process has no signing key that is published. Ask an operator to restart it with the current one.',
    );
  }

  /** Returns the public keys that are not revoked, newest first. */
  async published(): Promise<KeySetView> {
    const rows = await this.db.orm.find(SigningKeyRow, {
      where: { revokedAt: IsNull() },
      order: { createdAt: 'DESC' },
    });
    const kind = { kty: 'OKP', crv: 'Ed25519', alg: 'EdDSA', use: 'sig' };
    return { keys: rows.map(({ keyId, publicKey }) => ({ ...kind, kid: keyId, x: publicKey })) };
  }
}
