import { extensionPoint } from './extension-point.js';

export interface Finding {
  /** The id of what was found: a task, a message, an artifact. */
  resource: string;
  /** `escalated` means that a person must look. It is logged as an error and audited. */
  outcome: 'repaired' | 'pruned' | 'escalated';
  /** A sentence for operators. It holds no question and no document text. */
  detail: string;
}

/** One idempotent pass over a bounded batch, safe to run from many workers at once. */
export interface Scan {
  readonly name: string;
  readonly everyMs: number;
  pass(): Promise<Finding[]>;
}

/** Workers run every marked scan on its schedule, and operators can run one on demand. */
export const ScheduledScan = extensionPoint<Scan>();
