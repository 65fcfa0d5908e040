import type { Transaction } from '../../common/database/index.js';
import { extensionPoint } from '../../common/extension-point.js';

/** A withdrawal of access or data, such as a revoked key, that must survive restoring a backup. */
export interface Revocation<Details = object> {
  id: string;
  /** Selects the handler that replays the revocation. */
  kind: string;
  projectId: string | null;
  /** The id of the key, release or scope that was revoked. */
  resource: string;
  details: Details;
  actor: string;
  /** ISO 8601 in UTC, with microseconds, so that the text sorts as the time does. */
  at: string;
}

export interface RevocationHandler<Details = object> {
  readonly kind: string;
  /**
   * Repeats a revocation on a database that missed it. It must be idempotent, and must accept a
   * resource that this database does not have. Revocations made in `tx` are not recorded again.
   */
  replay(tx: Transaction, revocation: Revocation<Details>): Promise<void>;
}

/** Marks a provider that replays one kind of revocation after a restore. */
export const RevocationReplayer = extensionPoint<RevocationHandler>();
