import { type Transaction, sql } from '../../../common/database/index.js';

/**
 * Takes the project's withdrawal lock. A task's terminal commit shares it. Erasures and changes of
 * access lists take it exclusively, before they lock the scope's row.
 */
export async function lockWithdrawals(
  tx: Transaction,
  projectId: string,
  mode: 'shared' | 'exclusive',
): Promise<void> {
  const key = sql`hashtextextended(${`withdrawals:${projectId}`}, 0)`;
  await tx.run(
    mode === 'shared'
      ? sql`SELECT pg_advisory_xact_lock_shared(${key})`
      : sql`SELECT pg_advisory_xact_lock(${key})`,
  );
}
