import type { Transformer } from '../inference/transformer.js';

/** What a model thread can do with a loaded model. Each step is one pass over one sequence. */
export const STEPS = {
  load: () => Promise.resolve(null),
  embed: (model: Transformer, text: string) => model.embed(text),
  score: (model: Transformer, [query, passage]: [string, string]) => model.score(query, passage),
  entail: (model: Transformer, [premise, hypothesis]: [string, string]) =>
    model.entail(premise, hypothesis),
};

export type StepName = keyof typeof STEPS;
export type StepInput<Name extends StepName> = Parameters<(typeof STEPS)[Name]>[1];
export type StepOutput<Name extends StepName> = Awaited<ReturnType<(typeof STEPS)[Name]>>;

export interface StepRequest {
  /** The model's prepared file. */
  path: string;
  step: StepName;
  input?: unknown;
}

/** `damaged`: the prepared file is gone or fails its checksum. `unloadable`: it cannot run here. */
export interface StepFault {
  fault: 'damaged' | 'unloadable' | 'failed';
  reason: string;
}

export type StepReply = { output: unknown; runtimeSeconds: number } | StepFault;

export class StepFailure extends Error {
  constructor(
    readonly fault: StepFault['fault'],
    reason: string,
  ) {
    super(reason);
  }
}
