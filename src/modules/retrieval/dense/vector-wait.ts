import { type EmbeddingModel, isBuiltIn } from '../../policy/index.js';

export const POLL_MS = 50;

/** The most missing vectors that a question waits for: those of a small upload, and not of a large one. */
export function worthWaitingFor(model: EmbeddingModel): number {
  return isBuiltIn(model) ? 20 : 500;
}
