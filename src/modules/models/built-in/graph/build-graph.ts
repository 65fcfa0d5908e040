import type { Precision } from '../inference/device.js';
import { type Family, familyOf, isDeberta, type ModelConfig, roleOf } from './architecture.js';
import { Layers } from './layers.js';
import { OnnxGraph } from './onnx-graph.js';
import { relativeAttention } from './relative-attention.js';
import { Safetensors } from './safetensors.js';

/**
 * Builds an ONNX model for one sequence with no padding. Its inputs are `ids`, and
 * `positions`, `types` or `buckets` where the family has them. Its `output` is the vector of
 * each token that is pooled, or the logits of the model's head.
 */
export function buildGraph(
  config: ModelConfig,
  weightsPath: string,
  { poolsFirstToken, precision }: { poolsFirstToken: boolean; precision: Precision },
): Uint8Array {
  const file = new Safetensors(weightsPath);
  try {
    const layers = new Layers(new OnnxGraph(), file, config.layer_norm_eps, precision);
    const isClassifier = roleOf(config) !== 'embedder';
    const hidden = encoder(layers, config, isClassifier || poolsFirstToken);
    layers.graph.output('output', isClassifier ? classifier(layers, config, hidden) : hidden);
    return layers.graph.toModel();
  } finally {
    file.close();
  }
}

/** With `firstTokenOnly`, the last layer skips the work for tokens whose vectors nothing reads. */
function encoder(layers: Layers, config: ModelConfig, firstTokenOnly: boolean): string {
  const { graph, file } = layers;
  const family = familyOf(config);
  const root = file.has('embeddings.word_embeddings.weight') ? '' : family.prefix;
  let hidden = embeddings(layers, config, `${root}embeddings`);
  const relative = relativeAttention(layers, config, `${root}encoder`);

  for (let i = 0; i < config.num_hidden_layers; i++) {
    const layer = `${root}encoder.layer.${i}`;
    const isNarrowed = firstTokenOnly && i === config.num_hidden_layers - 1;
    const wanted = (tokens: string) => (isNarrowed ? firstToken(graph, tokens) : tokens);
    const [query, key, value, output, norm] = family.attention;
    const inAttention = (name: string) => `${layer}.attention.${name}`;
    const [queries, keys, values] = graph.splitInThree(
      layers.project([query, key, value].map(inAttention), hidden, family.scaling.others),
    );
    const bias = relative?.bias({
      values: [queries, keys],
      weights: [inAttention(query), inAttention(key)],
    });
    const attended = graph.apply(
      'com.microsoft.MultiHeadAttention',
      [wanted(queries), keys, values, ...(bias ? ['', '', wanted(bias)] : [])],
      {
        num_heads: config.num_attention_heads,
        ...(relative?.scale && { scale: { float: relative.scale } }),
      },
    );
    const mixed = layers.project([inAttention(output)], attended, family.scaling.others);
    hidden = layers.addAndNormalise(inAttention(norm), mixed, wanted(hidden));
    hidden = feedForward(layers, family, layer, hidden);
  }
  return hidden;
}

function feedForward(layers: Layers, { scaling }: Family, layer: string, input: string): string {
  const wide = layers.project([`${layer}.intermediate.dense`], input, scaling.others);
  const activated = layers.graph.apply('com.microsoft.Gelu', [wide]);
  const output = layers.project([`${layer}.output.dense`], activated, scaling.afterActivation);
  return layers.addAndNormalise(`${layer}.output.LayerNorm`, output, input);
}

/** Tokens are on the last axis but one, in hidden states and in attention scores alike. */
function firstToken(graph: OnnxGraph, value: string): string {
  return graph.apply('Gather', [value, graph.integers(0)], { axis: -2 });
}

function embeddings(layers: Layers, config: ModelConfig, name: string): string {
  const { graph, file } = layers;
  const lookUpWords = (blocks?: number) =>
    layers.lookUpQuantised(`${name}.word_embeddings`, graph.input('ids'), blocks);
  if (isDeberta(config)) {
    // The rows of its special tokens have a few huge values, which would coarsen all the others.
    return layers.normalise(`${name}.LayerNorm`, lookUpWords(config.num_attention_heads));
  }
  let places = layers.lookUp(`${name}.position_embeddings`, graph.input('positions'));
  if (file.has(`${name}.token_type_embeddings.weight`)) {
    const types = layers.lookUp(`${name}.token_type_embeddings`, graph.input('types'));
    places = graph.apply('Add', [places, types]);
  }
  return layers.addAndNormalise(`${name}.LayerNorm`, lookUpWords(), places);
}

function classifier(layers: Layers, config: ModelConfig, first: string): string {
  const [dense, output] = familyOf(config).classifier;
  const activation = isDeberta(config) ? 'com.microsoft.Gelu' : 'Tanh';
  return layers.linear(output, layers.graph.apply(activation, [layers.linear(dense, first)]));
}
