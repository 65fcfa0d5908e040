import { Injectable } from '@nestjs/common';
import { type Queryable, sql, type Transaction } from '../../common/database/index.js';

/** Exactly one call: this input, to this tool as this release defines it, at this step. */
interface ApprovalSubject {
  taskId: string;
  step: number;
  callSha256: string;
  releaseId: string;
}

@Injectable()
export class Approvals {
  async grant(tx: Transaction, subject: ApprovalSubject, lifetimeMs: number): Promise<void> {
    const { taskId, step, callSha256, releaseId } = subject;
    await tx.run(sql`
      INSERT INTO approvals (task_id, step, call_sha256, release_id, expires_at)
      VALUES (${taskId}, ${step}, ${callSha256}, ${releaseId}, now() + ${lifetimeMs} * interval '1 ms')
      ON CONFLICT (task_id, step) DO UPDATE SET call_sha256 = excluded.call_sha256,
        release_id = excluded.release_id, expires_at = excluded.expires_at`);
  }

  async inForce(db: Queryable, subject: ApprovalSubject): Promise<boolean> {
    const { taskId, step, callSha256, releaseId } = subject;
    const matches = await db.run(sql`
      SELECT FROM approvals
      WHERE task_id = ${taskId} AND step = ${step} AND call_sha256 = ${callSha256}
        AND release_id = ${releaseId} AND expires_at > clock_timestamp()`);
    return matches > 0;
  }
}
