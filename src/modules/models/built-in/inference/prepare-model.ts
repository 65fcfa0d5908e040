import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { maxTokensOf, type ModelConfig, UnsupportedModel } from '../graph/architecture.js';
import { buildGraph } from '../graph/build-graph.js';
import { FILES } from '../store/model-files.js';
import type { Precision } from './device.js';

/** All that running a model takes. */
export interface PreparedModel {
  graph: Uint8Array;
  description: {
    config: ModelConfig;
    tokenizer: object;
    maxTokens: number;
  };
}

/** Attention's cost grows with the square of this, and no passage is longer. */
const MAX_TOKENS = 512;

/** Reads a folder of the publisher's files. It takes seconds, and blocks the thread. */
export function prepareModel(folder: string, precision: Precision): PreparedModel {
  const read = (name: string): unknown => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const optional = (name: string) => (existsSync(join(folder, name)) ? read(name) : {});
  const config = read(FILES.config) as ModelConfig;
  const { max_seq_length: trained } = optional(FILES.limits) as { max_seq_length?: number };
  const description = {
    config,
    tokenizer: read(FILES.tokenizer) as object,
    maxTokens: Math.min(trained ?? Infinity, maxTokensOf(config), MAX_TOKENS),
  };
  const graph = buildGraph(config, join(folder, FILES.weights), {
    poolsFirstToken: poolsFirstToken(optional(FILES.pooling) as object),
    precision,
  });
  return { description, graph };
}

/** With no setting, sentence-transformers takes the mean of the tokens. */
export function poolsFirstToken(pooling: object): boolean {
  const modes = Object.entries(pooling)
    .filter(([name, value]) => name.startsWith('pooling_mode') && value)
    .map(([name, value]) => (value === true ? name.replace('pooling_mode_', '') : String(value)))
    .join(' and ');
  if (['cls_token', 'cls'].includes(modes)) return true;
  if (['mean_tokens', 'mean', ''].includes(modes)) return false;
  throw new UnsupportedModel(`Pooling by ${modes} is not supported, only by mean or first token.`);
}
