import { Injectable } from '@nestjs/common';
import { MINUTE } from '../../../common/durations.js';
import { BuiltInModels, Embedder } from '../../models/index.js';
import {
  type AssignedModel,
  languageOf,
  supportsLanguage,
  ReleaseRepository,
} from '../../policy/index.js';
import { prefixed, quantise, spaceOf } from '../../retrieval/index.js';
import { type Embedding, THRESHOLDS } from './similarity.js';

/** Quantised vectors in base64, by embedding space. */
export type StoredVectors = Record<string, string>;

/** Embeds questions for grouping. It asks no model server, and starts no download. */
@Injectable()
export class QuestionEmbedder {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly builtIn: BuiltInModels,
    private readonly embedder: Embedder,
  ) {}

  /** Returns the active release's embedders that are ready and have a threshold, the best first. */
  async models(): Promise<AssignedModel[]> {
    const { activeReleaseId } = await this.releases.pointers();
    const { models } = await this.releases.load(activeReleaseId);
    return models.builtIn
      .filter((model) => model.model in THRESHOLDS && this.builtIn.status(model).state === 'ready')
      .sort((a, b) => Number(a.language === 'any') - Number(b.language === 'any'));
  }

  /** Embeds each text with those of the models that read its language. */
  async embed(models: AssignedModel[], texts: string[]): Promise<StoredVectors[]> {
    const found = texts.map<{ text: string; vectors: StoredVectors }>((text) => ({
      text,
      vectors: {},
    }));
    const signal = AbortSignal.timeout(5 * MINUTE);
    const limits = { signal, background: true, caller: 'gaps', timeoutMs: MINUTE };
    for (const model of models) {
      const readable = found.filter(({ text }) => supportsLanguage(model, languageOf(text)));
      if (readable.length === 0) continue;
      const inputs = readable.map(({ text }) => prefixed(model.queryPrefix, text));
      const outputs = await this.embedder.embed(model, inputs, {
        ...limits,
        longestRetryAfterMs: 0,
      });
      for (const [at, { vectors }] of readable.entries())
        vectors[spaceOf(model)] = Buffer.from(quantise(outputs[at] ?? [])).toString('base64');
    }
    return found.map(({ vectors }) => vectors);
  }
}

export function embeddingsIn(vectors: StoredVectors | null, models: AssignedModel[]): Embedding[] {
  return models.flatMap((model) => {
    const space = spaceOf(model);
    const [stored, threshold] = [vectors?.[space], THRESHOLDS[model.model]];
    if (!stored || !threshold) return [];
    return { space, threshold, values: new Int8Array(Buffer.from(stored, 'base64')) };
  });
}
