import type { Entailment } from '../models/index.js';

/** The models that a run judges with. Each call gives null where its model is missing. */
export interface Judge {
  /** False where the release pins no entailment model, so that nothing is prepared for one. */
  readonly hasModel: boolean;
  /** A built-in scorer's log-odds that the text is about the statement. */
  relevance(statement: string, text: string): Promise<number | null>;
  entailment(statement: string, text: string): Promise<Entailment | null>;
}

export const RULES_ONLY: Judge = {
  hasModel: false,
  relevance: () => Promise.resolve(null),
  entailment: () => Promise.resolve(null),
};
