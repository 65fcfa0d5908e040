import { Injectable } from '@nestjs/common';
import { isBuiltIn } from '../policy/index.js';
import { BuiltInModels } from './built-in/built-in-models.js';
import { EmbeddingClient } from './embedding-client.js';
import type { Model, ModelLimits } from './ports.js';

@Injectable()
export class Embedder {
  constructor(
    private readonly builtIn: BuiltInModels,
    private readonly server: EmbeddingClient,
  ) {}

  /** One vector for each text, in order. A text too long for the model is embedded by its start. */
  async embed(model: Model, texts: string[], limits: ModelLimits): Promise<number[][]> {
    if (!isBuiltIn(model)) return this.server.embed(model, texts, limits);
    const vectors = await this.builtIn.run(model, 'embed', texts, limits);
    return vectors.map((vector) => Array.from(vector));
  }
}
