import type { ObjectStore, StoredObject } from '../storage/object-store.js';
import { DamagedObject } from '../vault-errors.js';
import type { SealingKey } from '../../../common/sealing.js';

/** Wraps an object store, encrypting and decrypting with one key. Callers see only plaintext. */
export class SealedStore {
  constructor(
    private readonly store: ObjectStore,
    private readonly key: SealingKey,
  ) {}

  async read(path: string): Promise<Buffer> {
    const sealed = await this.store.read(path);
    if (!sealed) throw new DamagedObject(path, 'missing');
    const content = this.key.unseal(path, sealed);
    if (!content) throw new DamagedObject(path, 'corrupt');
    return content;
  }

  /**
   * Reads a JSON object without validating it, since only a holder of the key can have written it.
   */
  async readJson<Value>(path: string): Promise<Value> {
    return JSON.parse((await this.read(path)).toString()) as Value;
  }

  create(objects: StoredObject[]): Promise<void> {
    return this.store.create(
      objects.map(({ path, bytes }) => ({ path, bytes: this.key.seal(path, bytes) })),
    );
  }

  /** Creates objects and reads them back. An existing object that does not decrypt is replaced. */
  async createVerified(objects: StoredObject[]): Promise<void> {
    await this.create(objects);
    await Promise.all(
      objects.map(async (object) => {
        if (!(await damageOf(this.read(object.path)))) return;
        await this.store.remove([object.path]);
        await this.create([object]);
        await this.read(object.path);
      }),
    );
  }
}

export function jsonObject(path: string, value: unknown): StoredObject {
  return { path, bytes: Buffer.from(JSON.stringify(value)) };
}

/** Runs `read`, and returns a `DamagedObject` instead of throwing it. An outage still rejects. */
export async function orDamage<Value>(
  read: () => Value | Promise<Value>,
): Promise<Value | DamagedObject> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof DamagedObject) return error;
    throw error;
  }
}

export async function damageOf(reading: Promise<unknown>): Promise<DamagedObject | undefined> {
  const outcome = await orDamage(() => reading);
  return outcome instanceof DamagedObject ? outcome : undefined;
}
