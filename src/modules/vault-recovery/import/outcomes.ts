export const RECOVERY_MODES = ['collection', 'relink'] as const;
export type RecoveryMode = (typeof RECOVERY_MODES)[number];

export const OUTCOMES = [
  'task_missing',
  'report_missing',
  'conflict',
  'present',
  'withdrawn',
  'damaged',
] as const;

/** How an artifact of the vault compares with the database. */
export type Outcome = (typeof OUTCOMES)[number];

/**
 * The outcomes that each mode promotes. A collection changes no task, so it can take even a report
 * that conflicts with one.
 */
export const PROMOTABLE_OUTCOMES: Record<RecoveryMode, readonly Outcome[]> = {
  collection: ['task_missing', 'report_missing', 'conflict'],
  relink: ['report_missing'],
};

export interface Preview {
  /**
   * The hash of every artifact's id and outcome. A promotion must send it, to confirm this preview.
   */
  sha256: string;
  /** How many reports a promotion brings back. */
  recoverable: number;
  outcomes: { outcome: Outcome; count: number }[];
}
