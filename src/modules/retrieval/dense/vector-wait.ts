import { type EmbeddingModel, isBuiltIn } from '../../policy/index.js';

export const POLL_MS = 50;

/** In chunks. A question that follows a small upload waits for its vectors, and behind a large one none does. */
export function worthWaitingFor(model: EmbeddingModel): number {
  return isBuiltIn(model) ? 20 : 500;
}
