export interface StoredObject {
  /** A path below the vault's root, with `/`. */
  path: string;
  bytes: Buffer;
}

/**
 * Locks that the storage enforces against its own users. Each method skips an object that does not
 * exist.
 */
export interface ObjectLocks {
  /** Extends an object's retention, and never shortens it. */
  retain(path: string, until: Date): Promise<void>;
  hold(path: string): Promise<void>;
  /** Lifts the hold, from hidden versions too. */
  release(path: string): Promise<void>;
  /** Deletes a hidden object in spite of its locks, if the credentials allow that. */
  override(path: string): Promise<void>;
}

/** Write-once storage. Every method rejects with `VaultUnreachable` when the storage fails. */
export interface ObjectStore {
  /** The store's path or URL, for messages. It holds no credential. */
  readonly location: string;
  /** Creates the root. No other method does, so a write to a mount that has gone fails. */
  prepare(): Promise<void>;
  /**
   * Creates objects atomically, and is durable once it resolves. An existing object is left
   * unchanged.
   */
  create(objects: StoredObject[]): Promise<void>;
  read(path: string): Promise<Buffer | undefined>;
  /** The names of the objects and folders directly in a folder, in order. `''` is the root. */
  list(folder: string): Promise<string[]>;
  /**
   * Deletes objects, and is durable once it resolves. A missing object counts as removed. One that
   * a lock or a policy protects is only hidden, until a later call can delete it.
   */
  remove(paths: string[]): Promise<void>;
  /** Lists the hidden objects below a folder, by their paths relative to it. */
  hidden(folder: string): Promise<string[]>;
  /** Brings hidden objects back. */
  reveal(paths: string[]): Promise<void>;
  /** Resolves to undefined if the storage has no locks. */
  locks(): Promise<ObjectLocks | undefined>;
  /** Removes what interrupted writes left behind before that time. */
  discardUnfinished(before: Date): Promise<void>;
}
