import { createPrivateKey, hkdfSync, type KeyObject, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataDirectory } from '../../../common/data-directory/index.js';
import { EvidenceSettings } from '../evidence.settings.js';

const FILE = 'signing-key';
/** The PKCS #8 prefix of an Ed25519 seed (RFC 8410). Node cannot import a bare seed. */
const PKCS8_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');

/** This machine's private key. Its file is read at each use, so a rotation needs no restart. */
@Injectable()
export class SigningSecret {
  constructor(
    private readonly settings: EvidenceSettings,
    private readonly directory: DataDirectory,
  ) {}

  existing(): KeyObject | undefined {
    const secret = this.settings.signingKey ?? this.directory.existingSecret(FILE);
    return secret === undefined ? undefined : keyFrom(secret);
  }

  existingOrNew(): KeyObject {
    return keyFrom(this.settings.signingKey ?? this.directory.secret(FILE, newSecret));
  }

  /**
   * Returns the key to rotate to: the one in the setting, or else a new one that replaces the key
   * file.
   */
  next(): KeyObject {
    if (this.settings.signingKey === undefined) this.directory.removeSecret(FILE);
    return this.existingOrNew();
  }
}

function newSecret(): string {
  return `fns_${randomBytes(32).toString('base64url')}`;
}

function keyFrom(secret: string): KeyObject {
  const seed = Buffer.from(hkdfSync('sha256', secret, '', 'footnote evidence signing key', 32));
  const key = Buffer.concat([PKCS8_HEADER, seed]);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
}
