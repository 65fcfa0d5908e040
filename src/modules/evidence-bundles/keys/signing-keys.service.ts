import type { KeyObject } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Database, type Queryable, sql } from '../../../common/database/index.js';
import { OperatorError } from '../../../common/operator-error.js';
import { Problem } from '../../../common/problem.js';
import type { KeySetView } from '../api/key-set.views.js';
import { SigningKeyRow } from '../entities/signing-key.entity.js';
import { keyIdOf, publicKeyOf } from '../format/signature.js';
import { SigningSecret } from './signing-secret.js';

/** Why a process with this secret may not start on this database, if it may not. */
export async function signingKeyFault(
  db: Queryable,
  secret: SigningSecret,
): Promise<string | undefined> {
  const current = await db.orm.findOneBy(SigningKeyRow, { retiredAt: IsNull() });
  const own = secret.existing();
  if (!current && own && (await isRevoked(db, own))) {
    return 'The signing key of this process has been revoked. Run `footnote signing-key rotate`.';
  }
  if (!current || (own && keyIdOf(own) === current.keyId)) return undefined;
  return (
    `This database signs evidence with the key ${current.keyId}, which this process does not have. ` +
    'Set FOOTNOTE_SIGNING_KEY to it, or share the data directory. ' +
    'To change to another key, run `footnote signing-key rotate`.'
  );
}

function isRevoked(db: Queryable, key: KeyObject): Promise<boolean> {
  return db.orm.existsBy(SigningKeyRow, { keyId: keyIdOf(key), revokedAt: Not(IsNull()) });
}

@Injectable()
export class SigningKeys implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly secret: SigningSecret,
  ) {}

  /** The first process to start on a database gives it its key, which the vault may know already. */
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

  /** A retired key still signs, so that processes can be restarted one by one after a rotation. */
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

  /** Newest first. */
  async published(): Promise<KeySetView> {
    const rows = await this.db.orm.find(SigningKeyRow, {
      where: { revokedAt: IsNull() },
      order: { createdAt: 'DESC' },
    });
    const kind = { kty: 'OKP', crv: 'Ed25519', alg: 'EdDSA', use: 'sig' };
    return { keys: rows.map(({ keyId, publicKey }) => ({ ...kind, kid: keyId, x: publicKey })) };
  }
}

/** False for a database that has not been migrated yet. */
export async function hasKeyTable(db: Queryable): Promise<boolean> {
  return (await db.maybe(sql`SELECT WHERE to_regclass('signing_keys') IS NOT NULL`)) !== undefined;
}
