import type { ObjectLocks } from '../storage/object-store.js';
import type { Provenance } from './manifest.js';
import type { Notice } from './notices.js';
import { covers } from './standing.js';

export interface Lock {
  /** The end of the retention, in epoch milliseconds, or 0 if there is none. */
  until: number;
  isHeld: boolean;
  /**
   * Whether a hold that is now released covered the object. Any other legal hold on it is the
   * bucket owner's, and is left alone.
   */
  wasHeld: boolean;
}

export interface Holds {
  inForce: Notice[];
  released: Notice[];
}

export function lockFor(artifact: Provenance, { inForce, released }: Holds, now: Date): Lock {
  const until = Date.parse(artifact.retention.until ?? '');
  return {
    until: until > now.getTime() ? until : 0,
    isHeld: inForce.some((hold) => covers(hold, artifact)),
    wasHeld: released.some((hold) => covers(hold, artifact)),
  };
}

/**
 * Collects the locks that objects should have. An object that several reports need gets the
 * strictest of their locks.
 */
export class LockPlan {
  /** The end of the longest retention in the plan. */
  until = 0;
  private readonly locksByPath = new Map<string, Lock>();

  add(paths: string[], lock: Lock): void {
    if (lock.until === 0 && !lock.isHeld && !lock.wasHeld) return;
    this.until = Math.max(this.until, lock.until);
    for (const path of paths) {
      const known = this.locksByPath.get(path) ?? lock;
      this.locksByPath.set(path, {
        until: Math.max(known.until, lock.until),
        isHeld: known.isHeld || lock.isHeld,
        wasHeld: known.wasHeld || lock.wasHeld,
      });
    }
  }

  async apply(locks: ObjectLocks): Promise<void> {
    await Promise.all(
      [...this.locksByPath].map(async ([path, { until, isHeld, wasHeld }]) => {
        if (until > 0) await locks.retain(path, new Date(until));
        if (isHeld) await locks.hold(path);
        else if (wasHeld) await locks.release(path);
      }),
    );
  }
}
