import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem } from '../../common/problem.js';
import { VaultConnection } from '../vault/index.js';

const SECRET_BYTES = 32;
const PURPOSE = 'webhook-secrets';

/**
 * Issues and decrypts webhook secrets. Signing needs the secret itself, so it is encrypted and not
 * hashed, with a key that is never in Postgres.
 */
@Injectable()
export class WebhookSecrets {
  constructor(private readonly vault: VaultConnection) {}

  async issue(webhookId: string): Promise<{ secret: string; sealedSecret: Buffer }> {
    const key = await this.vault.keyFor(PURPOSE);
    if (!key) {
      const detail =
        'The vault holds the key for secrets. `footnote vault status` says why it cannot be used.';
      throw new Problem(503, 'VAULT_UNAVAILABLE', detail);
    }
    const bytes = randomBytes(SECRET_BYTES);
    return {
      secret: `whsec_${bytes.toString('base64')}`,
      sealedSecret: key.seal(webhookId, bytes),
    };
  }

  /**
   * Decrypts a secret. Resolves to undefined until this process has reached the vault, and
   * permanently once the vault is replaced.
   */
  async open(webhookId: string, sealedSecret: Buffer): Promise<Buffer | undefined> {
    return (await this.vault.keyFor(PURPOSE))?.unseal(webhookId, sealedSecret);
  }
}
