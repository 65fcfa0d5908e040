import { Injectable } from '@nestjs/common';
import type { BuiltInModel } from '../policy/index.js';
import { BuiltInModels } from './built-in/built-in-models.js';
import type { Entailment } from './built-in/inference/transformer.js';
import type { Turn } from './built-in/thread/turn-queue.js';

/** Model servers share no API for entailment, so this port takes only built-in models. */
@Injectable()
export class Entailer {
  constructor(private readonly builtIn: BuiltInModels) {}

  /** For each premise, how likely it is to imply the hypothesis, and to rule it out. */
  entail(
    model: BuiltInModel,
    hypothesis: string,
    premises: string[],
    limits: Turn & { signal: AbortSignal },
  ): Promise<Entailment[]> {
    const pairs = premises.map((premise): [string, string] => [premise, hypothesis]);
    return this.builtIn.run(model, 'entail', pairs, limits);
  }
}
