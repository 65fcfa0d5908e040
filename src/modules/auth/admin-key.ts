import { Injectable } from '@nestjs/common';
import { ADMIN_KEY_FILE, DataDirectory } from '../../common/data-directory/index.js';
import { sha256 } from '../../common/hashing.js';
import { AuthSettings } from './auth.settings.js';
import { DEFAULT_PROJECT, type Principal } from './principal.js';
import { secretToken } from './secret-token.js';

const FIRST_OPERATOR: Principal = {
  projectId: DEFAULT_PROJECT,
  subject: 'admin',
  roles: ['operator', 'admin'],
  groups: [],
  credentialId: 'admin-key',
};

/**
 * Recognises the first operator's key. That key is never stored in the database, so changing the
 * setting replaces it.
 */
@Injectable()
export class AdminKey {
  private readonly keySha256: string;

  constructor({ adminKey }: AuthSettings, directory: DataDirectory) {
    this.keySha256 = sha256(adminKey ?? directory.secret(ADMIN_KEY_FILE, () => secretToken('fn')));
  }

  /** A short value that changes with the key and reveals nothing about it. */
  get fingerprint(): string {
    return sha256(this.keySha256).slice(0, 8);
  }

  principalOf(key: string): Principal | undefined {
    return sha256(key) === this.keySha256 ? FIRST_OPERATOR : undefined;
  }
}
