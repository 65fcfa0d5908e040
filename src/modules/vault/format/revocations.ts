import type { Revocation } from '../../audit/index.js';
import type { ObjectStore } from '../storage/object-store.js';
import { DamagedObject } from '../vault-errors.js';
import { damageOf, jsonObject, orDamage, type SealedStore } from './sealed-store.js';

const FOLDER = 'revocations';

export const DAMAGED_REVOCATION_ADVICE =
  'A running service whose database knows it writes it again. Otherwise restore the file from a ' +
  'copy, or move it out of the vault: then a restored backup has back the key, access list, ' +
  'release, webhook or note that it took away.';

/** The vault's copy of the revocations, under the root key. */
export class StoredRevocations {
  constructor(
    private readonly store: ObjectStore,
    private readonly sealed: SealedStore,
  ) {}

  async ids(): Promise<string[]> {
    return (await this.store.list(FOLDER)).filter((name) => /^revocation-[\da-f]{32}$/.test(name));
  }

  write(revocations: Revocation[]): Promise<void> {
    return this.sealed.createVerified(
      revocations.map((revocation) => jsonObject(pathOf(revocation.id), revocation)),
    );
  }

  async read(id: string): Promise<Revocation> {
    const found = await orDamage(() => this.sealed.readJson<Revocation>(pathOf(id)));
    if (!(found instanceof DamagedObject)) return found;
    throw new DamagedObject(found.path, found.damage, DAMAGED_REVOCATION_ADVICE);
  }

  /**
   * Finds the revocations that are missing or corrupt, among `ids` or else among all that are
   * stored.
   */
  async damaged(ids?: string[]): Promise<DamagedObject[]> {
    const found = await Promise.all(
      (ids ?? (await this.ids())).map((id) => damageOf(this.sealed.read(pathOf(id)))),
    );
    return found.filter((damage) => damage !== undefined);
  }
}

function pathOf(id: string): string {
  return `${FOLDER}/${id}`;
}
