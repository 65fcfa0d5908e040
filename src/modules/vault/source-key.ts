import type { SealingKey } from '../../common/sealing.js';
import { SourceKey, type SourceKeyHolder } from '../sources/index.js';
import { VaultConnection } from './vault-connection.js';

/**
 * Provides the key that encrypts sources' secrets. It survives a rotation of the master key, but
 * not a replacement of the vault.
 */
@SourceKey()
export class VaultSourceKey implements SourceKeyHolder {
  constructor(private readonly vault: VaultConnection) {}

  key(): Promise<SealingKey | undefined> {
    return this.vault.keyFor('source-secrets');
  }
}
