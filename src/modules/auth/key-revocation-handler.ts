import { sql, type Transaction } from '../../common/database/index.js';
import {
  AuditLog,
  type RevocationHandler,
  type Revocation,
  RevocationReplayer,
} from '../audit/index.js';

/** Revokes again a key that a restored backup has as valid. */
@RevocationReplayer()
export class KeyRevocationHandler implements RevocationHandler {
  readonly kind = 'api-key';

  constructor(private readonly audit: AuditLog) {}

  async replay(tx: Transaction, { projectId, resource, actor, at }: Revocation): Promise<void> {
    const revoked = await tx.run(sql`
      UPDATE api_keys SET revoked_at = ${at} WHERE id = ${resource} AND revoked_at IS NULL`);
    if (revoked) await this.audit.record(tx, { projectId, actor, action: 'key.revoked', resource });
  }
}
