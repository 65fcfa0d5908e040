import { sql, type Transaction } from '../../common/database/index.js';

export const RATINGS = ['helpful', 'unhelpful'] as const;
export type Rating = (typeof RATINGS)[number];

/** What the asker thought of a report. It is kept on the task, so showing it costs no query. */
export interface Feedback {
  rating: Rating;
  comment: string | null;
  /** ISO 8601. */
  ratedAt: string;
}

/** Feedback is no change of state, so the task gets no new version or event. */
export async function saveFeedback(tx: Transaction, taskId: string, feedback: Feedback) {
  await tx.run(sql`UPDATE tasks SET feedback = ${JSON.stringify(feedback)} WHERE id = ${taskId}`);
}

export async function eraseFeedbackComments(tx: Transaction, taskIds: string[]): Promise<void> {
  // The lock waits for a comment that is being saved, which the update alone would miss.
  await tx.run(sql`SELECT FROM tasks WHERE id = ANY(${taskIds}) ORDER BY id FOR NO KEY UPDATE`);
  await tx.run(sql`
    UPDATE tasks SET feedback = feedback || '{"comment": null}'
    WHERE id = ANY(${taskIds}) AND feedback->>'comment' IS NOT NULL`);
}
