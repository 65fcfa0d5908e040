import { isDeberta, type ModelConfig } from './architecture.js';
import type { Layers } from './layers.js';
import { DATA_TYPE } from './onnx-graph.js';

/** A layer's query and key: their values, and the names of the weights that gave them. */
export interface Projections {
  values: [query: string, key: string];
  weights: [query: string, key: string];
}

export interface RelativeAttention {
  /** What is added to the layer's attention scores, as [1, heads, queries, keys]. */
  bias(projections: Projections): string;
  scale?: number;
}

/** How a family that counts positions from each token, and not from the start, attends to them. */
export function relativeAttention(
  layers: Layers,
  config: ModelConfig,
  encoder: string,
): RelativeAttention | undefined {
  if (isDeberta(config)) return disentangled(layers, config, encoder);
  return config.model_type === 'mpnet' ? learnedBias(layers, encoder) : undefined;
}

/** MPNet adds a learned amount to each score, by the distance between the two tokens. */
function learnedBias(layers: Layers, encoder: string): RelativeAttention {
  const { graph } = layers;
  const table = layers.floats(`${encoder}.relative_attention_bias.weight`);
  const byHead = graph.apply('Transpose', [table]);
  const looked = graph.apply('Gather', [byHead, graph.input('buckets')], { axis: 1 });
  const bias = graph.apply('Unsqueeze', [looked, graph.integers(0)]);
  return { bias: () => bias };
}

/** DeBERTa adds each query's product with the key of the distance, and each key's with its query. */
function disentangled(layers: Layers, config: ModelConfig, encoder: string): RelativeAttention {
  const { graph } = layers;
  const heads = config.num_attention_heads;
  const width = config.hidden_size / heads;
  const scale = 1 / Math.sqrt(3 * width);
  const table = layers.floats(`${encoder}.rel_embeddings.weight`);
  const distances = layers.normalise(`${encoder}.LayerNorm`, table);

  // A short text has few distances, so only their rows are multiplied.
  const buckets = graph.input('buckets');
  const wide = graph.apply('Cast', [buckets], { to: DATA_TYPE.int64 });
  const flat = graph.apply('Reshape', [wide, graph.integers(-1)]);
  const first = graph.apply('ReduceMin', [flat]);
  const end = graph.apply('Add', [graph.apply('ReduceMax', [flat]), graph.integers(1)]);
  const byQuery = graph.apply('Sub', [wide, first]);
  const forHeads = (indices: string) =>
    graph.apply('Expand', [indices, graph.integers(heads, 1, 1)]);
  const [ofQueries, ofKeys] = [forHeads(byQuery), forHeads(graph.apply('Transpose', [byQuery]))];

  const inHeads = (value: string, perm: number[]) =>
    graph.apply('Transpose', [graph.apply('Reshape', [value, graph.integers(-1, heads, width)])], {
      perm,
    });
  const scores = (tokens: string, projection: string, indices: string) => {
    // The runtime computes these once, as it loads the graph.
    const projected = layers.linear(projection, distances);
    const scaled = graph.apply('Mul', [projected, graph.constant(Float32Array.of(scale))]);
    const used = graph.apply('Slice', [inHeads(scaled, [1, 2, 0]), first, end, graph.integers(2)]);
    const products = graph.apply('MatMul', [inHeads(tokens, [1, 0, 2]), used]);
    return graph.apply('GatherElements', [products, indices], { axis: 2 });
  };
  return {
    scale,
    bias: ({ values: [query, key], weights: [queryWeights, keyWeights] }) => {
      const sum = graph.apply('Add', [
        scores(query, keyWeights, ofQueries),
        graph.apply('Transpose', [scores(key, queryWeights, ofKeys)], { perm: [0, 2, 1] }),
      ]);
      return graph.apply('Unsqueeze', [sum, graph.integers(0)]);
    },
  };
}
