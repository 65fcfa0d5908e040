import { type InferenceSession, Tensor } from 'onnxruntime-node';
import {
  debertaBucket,
  firstPosition,
  isDeberta,
  labelsOf,
  type ModelConfig,
  mpnetBucket,
} from '../graph/architecture.js';
import type { PreparedModel } from './prepare-model.js';
import { openSession, type SessionOptions } from './session.js';
import { type Sequence, TextEncoder } from './text-encoder.js';

export interface TransformerOptions extends SessionOptions {
  /** Longer inputs are cut. The limit that the model's publisher gives also holds. */
  maxTokens: number;
}

/** Probabilities. What is left of 1 is for a premise that settles nothing. */
export interface Entailment {
  entailment: number;
  contradiction: number;
}

/** An encoder model, loaded. Its calls block the thread that makes them. */
export class Transformer {
  /** The time that all its calls have spent inside ONNX Runtime. */
  runtimeMs = 0;

  private constructor(
    private readonly session: InferenceSession,
    private readonly encoder: TextEncoder,
    private readonly config: ModelConfig,
    readonly maxTokens: number,
  ) {}

  static async of(
    { graph, description }: PreparedModel,
    options: TransformerOptions,
  ): Promise<Transformer> {
    const { config, tokenizer, maxTokens } = description;
    return new Transformer(
      await openSession(graph, options),
      new TextEncoder(tokenizer),
      config,
      Math.min(options.maxTokens, maxTokens),
    );
  }

  /** A vector of length 1 for the text. */
  async embed(text: string): Promise<Float32Array> {
    return this.pool(await this.run(this.encoder.single(text, this.maxTokens)));
  }

  /** A cross-encoder's logit for the passage's relevance. */
  async score(query: string, passage: string): Promise<number> {
    const [logit = NaN] = await this.run(this.encoder.pair(query, passage, this.maxTokens));
    return logit;
  }

  /** A pair that does not fit settles nothing, since what is cut off might reverse it. */
  async entail(premise: string, hypothesis: string): Promise<Entailment> {
    const sequence = this.encoder.pair(premise, hypothesis, this.maxTokens + 1);
    if (sequence.ids.length > this.maxTokens) return { entailment: 0, contradiction: 0 };
    const logits = await this.run(sequence);
    const odds = logits.map(Math.exp);
    const total = odds.reduce((sum, each) => sum + each);
    const share = (label: string) => (odds[labelsOf(this.config).indexOf(label)] ?? NaN) / total;
    return { entailment: share('entailment'), contradiction: share('contradiction') };
  }

  release(): Promise<void> {
    return this.session.release();
  }

  private async run({ ids, types }: Sequence): Promise<Float32Array> {
    const { length } = ids;
    const row = (values: number[]) => new Tensor('int32', Int32Array.from(values), [1, length]);
    const first = firstPosition(this.config);
    const feeds: Record<string, Tensor> = { ids: row(ids) };
    if (this.session.inputNames.includes('positions')) {
      feeds.positions = row(ids.map((_, i) => first + i));
    }
    if (this.session.inputNames.includes('types')) {
      // RoBERTa has a table of token types too, but is trained with the first type alone.
      feeds.types = row(this.config.model_type === 'bert' ? types : types.map(() => 0));
    }
    if (this.session.inputNames.includes('buckets')) {
      feeds.buckets = buckets(length, (distance) =>
        isDeberta(this.config) ? debertaBucket(distance, this.config) : mpnetBucket(distance),
      );
    }
    const startedAt = performance.now();
    const { output } = await this.session.run(feeds);
    this.runtimeMs += performance.now() - startedAt;
    return output?.data as Float32Array;
  }

  /** The graph gives only the tokens that count, so their mean is right for either pooling. */
  private pool(hidden: Float32Array): Float32Array {
    const width = this.config.hidden_size;
    const sum = new Float32Array(width);
    for (let start = 0; start < hidden.length; start += width) {
      for (let i = 0; i < width; i++) sum[i] = (sum[i] ?? 0) + (hidden[start + i] ?? 0);
    }
    const norm = Math.hypot(...sum);
    return sum.map((value) => value / norm);
  }
}

/** The class of the distance between each two tokens, with a row for each query. */
function buckets(length: number, bucketOf: (keyMinusQuery: number) => number): Tensor {
  const byDistance = Int32Array.from({ length: 2 * length }, (_, i) => bucketOf(i - length));
  const matrix = new Int32Array(length * length);
  for (let query = 0; query < length; query++) {
    matrix.set(byDistance.subarray(length - query, 2 * length - query), query * length);
  }
  return new Tensor('int32', matrix, [length, length]);
}
