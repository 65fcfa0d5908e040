export interface StoredObject {
  /** A path below the vault's root, with `/`. */
  path: string;
  bytes: Buffer;
}

/** Write-once storage. Every method rejects with `VaultUnreachable` when the medium fails. */
export interface ObjectStore {
  /** Where it is, for messages. It holds no credential. */
  readonly location: string;
  /** Makes the root. Nothing else does, so a write to a mount that has gone fails. */
  prepare(): Promise<void>;
  /** Durable once it resolves. No object is ever seen in part, and one that exists is left as it is. */
  create(objects: StoredObject[]): Promise<void>;
  read(path: string): Promise<Buffer | undefined>;
  /** The names of the objects and folders directly in a folder, in order. `''` is the root. */
  list(folder: string): Promise<string[]>;
  /** Durable once it resolves. An object that is not there counts as removed. */
  remove(paths: string[]): Promise<void>;
  /** Removes what interrupted writes left behind before that time. */
  discardUnfinished(before: Date): Promise<void>;
}
