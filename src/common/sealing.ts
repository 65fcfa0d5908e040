import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

const MAGIC = Buffer.from('FNV1');
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const HEADER_BYTES = MAGIC.length + NONCE_BYTES;

/** Encrypts and names the vault's objects, with two keys derived from one secret. */
export class SealingKey {
  private readonly cipherKey: Buffer;
  private readonly namingKey: Buffer;

  constructor(secret: Buffer | string, vaultId: string) {
    const derive = (purpose: string) =>
      Buffer.from(hkdfSync('sha256', secret, vaultId, `footnote-vault-v1 ${purpose}`, 32));
    this.cipherKey = derive('encryption');
    this.namingKey = derive('naming');
  }

  /** A plain hash as a name would tell anyone who can list the vault whether it holds a known text. */
  nameOf(label: string): string {
    return createHmac('sha256', this.namingKey).update(label).digest('hex').slice(0, 32);
  }

  /** The path is authenticated too, so an object that is moved or swapped does not open. */
  seal(path: string, content: Buffer): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.cipherKey, nonce).setAAD(Buffer.from(path));
    const ciphertext = [cipher.update(content), cipher.final()];
    return Buffer.concat([MAGIC, nonce, ...ciphertext, cipher.getAuthTag()]);
  }

  /**
   * Decrypts an object. Returns undefined unless these bytes were sealed for this path under this
   * key.
   */
  unseal(path: string, sealed: Buffer): Buffer | undefined {
    if (sealed.length < HEADER_BYTES + TAG_BYTES) return undefined;
    if (!MAGIC.equals(sealed.subarray(0, MAGIC.length))) return undefined;
    const nonce = sealed.subarray(MAGIC.length, HEADER_BYTES);
    const decipher = createDecipheriv('aes-256-gcm', this.cipherKey, nonce)
      .setAAD(Buffer.from(path))
      .setAuthTag(sealed.subarray(-TAG_BYTES));
    const content = decipher.update(sealed.subarray(HEADER_BYTES, -TAG_BYTES));
    try {
      decipher.final();
      return content;
    } catch {
      return undefined;
    }
  }
}
