import { Injectable } from '@nestjs/common';
import { isBuiltIn } from '../policy/index.js';
import { BuiltInModels } from './built-in/built-in-models.js';
import type { Model, ModelLimits } from './ports.js';
import { RerankClient } from './rerank-client.js';

@Injectable()
export class PairScorer {
  constructor(
    private readonly builtIn: BuiltInModels,
    private readonly server: RerankClient,
  ) {}

  /** How well each text answers the query: a built-in model's logit, or a server's own scale. */
  score(model: Model, query: string, texts: string[], limits: ModelLimits): Promise<number[]> {
    if (!isBuiltIn(model)) return this.server.score(model, query, texts, limits);
    const pairs = texts.map((text): [string, string] => [query, text]);
    return this.builtIn.run(model, 'score', pairs, limits);
  }
}
