import type { KeyObject } from 'node:crypto';
import { IsNull, Not } from 'typeorm';
import { type Queryable, sql } from '../../../common/database/index.js';
import { SigningKeyRow } from '../entities/signing-key.entity.js';
import { keyIdOf } from '../format/signature.js';
import type { SigningSecret } from './signing-secret.js';

/** False for a database that has not been migrated yet. */
export async function hasKeyTable(db: Queryable): Promise<boolean> {
  return (await db.maybe(sql`SELECT WHERE to_regclass('signing_keys') IS NOT NULL`)) !== undefined;
}

/**
 * Returns the reason why a process with this secret may not start on this database, or undefined if
 * it may.
 */
export async function signingKeyFault(
  db: Queryable,
  secret: SigningSecret,
): Promise<string | undefined> {
  const current = await db.orm.findOneBy(SigningKeyRow, { retiredAt: IsNull() });
  const localKey = secret.existing();
  if (!current && localKey && (await isRevoked(db, localKey))) {
    return 'The signing key of this process has been revoked. Run `footnote signing-key rotate`.';
  }
  if (!current || (localKey && keyIdOf(localKey) === current.keyId)) return undefined;
  return (
    `This database signs evidence with the key ${current.keyId}, which this process does not have. ` +
    'Set FOOTNOTE_SIGNING_KEY to it, or share the data directory. ' +
    'To change to another key, run `footnote signing-key rotate`.'
  );
}

function isRevoked(db: Queryable, key: KeyObject): Promise<boolean> {
  return db.orm.existsBy(SigningKeyRow, { keyId: keyIdOf(key), revokedAt: Not(IsNull()) });
}
