import { familyOf, isDeberta, type ModelConfig, roleOf } from './architecture.js';
import { Layers } from './layers.js';
import { OnnxGraph } from './onnx-graph.js';
import { relativeAttention } from './relative-attention.js';
import { Safetensors } from './safetensors.js';

/**
 * Builds a quantised ONNX model for one sequence with no padding. Its inputs are `ids`, and
 * `positions`, `types` or `buckets` where the family has them. Its `output` is the vector of
 * each token, or the logits of the model's head.
 */
export function buildGraph(config: ModelConfig, weightsPath: string): Uint8Array {
  const file = new Safetensors(weightsPath);
  try {
    const layers = new Layers(new OnnxGraph(), file, config.layer_norm_eps);
    layers.graph.output('output', head(layers, config, encoder(layers, config)));
    return layers.graph.toModel();
  } finally {
    file.close();
  }
}

function encoder(layers: Layers, config: ModelConfig): string {
  const { graph, file } = layers;
  const family = familyOf(config);
  const root = file.has('embeddings.word_embeddings.weight') ? '' : family.prefix;
  let hidden = embeddings(layers, config, `${root}embeddings`);
  const relative = relativeAttention(layers, config, `${root}encoder`);
  const linear = (names: string[], input: string) =>
    isDeberta(config) ? layers.linearInBlocks(names, input) : layers.linearQuantised(names, input);

  for (let i = 0; i < config.num_hidden_layers; i++) {
    const layer = `${root}encoder.layer.${i}`;
    const [query, key, value, output, norm] = family.attention;
    const inAttention = (name: string) => `${layer}.attention.${name}`;
    const projected = graph.splitInThree(linear([query, key, value].map(inAttention), hidden));
    const bias = relative?.bias({
      values: [projected[0], projected[1]],
      weights: [inAttention(query), inAttention(key)],
    });
    const attended = graph.apply(
      'com.microsoft.MultiHeadAttention',
      [...projected, ...(bias ? ['', '', bias] : [])],
      {
        num_heads: config.num_attention_heads,
        ...(relative?.scale && { scale: { float: relative.scale } }),
      },
    );
    const mixed = linear([inAttention(output)], attended);
    hidden = layers.addAndNormalise(inAttention(norm), mixed, hidden);

    const widened = linear([`${layer}.intermediate.dense`], hidden);
    const activated = graph.apply('com.microsoft.Gelu', [widened]);
    const narrowed =
      family.hasOutliers && i >= config.num_hidden_layers / 2
        ? layers.linearInBlocks([`${layer}.output.dense`], activated)
        : linear([`${layer}.output.dense`], activated);
    hidden = layers.addAndNormalise(`${layer}.output.LayerNorm`, narrowed, hidden);
  }
  return hidden;
}

function embeddings(layers: Layers, config: ModelConfig, name: string): string {
  const { graph, file } = layers;
  const words = layers.lookUpQuantised(`${name}.word_embeddings`, graph.input('ids'));
  if (isDeberta(config)) return layers.normalise(`${name}.LayerNorm`, words);
  let places = layers.lookUp(`${name}.position_embeddings`, graph.input('positions'));
  if (file.has(`${name}.token_type_embeddings.weight`)) {
    const types = layers.lookUp(`${name}.token_type_embeddings`, graph.input('types'));
    places = graph.apply('Add', [places, types]);
  }
  return layers.addAndNormalise(`${name}.LayerNorm`, words, places);
}

function head(layers: Layers, config: ModelConfig, hidden: string): string {
  const { graph } = layers;
  switch (roleOf(config)) {
    case 'embedder':
      return hidden;
    case 'entailment':
    case 'scorer': {
      const [dense, output] = familyOf(config).classifier;
      const first = graph.apply('Gather', [hidden, graph.integers(0)], { axis: 1 });
      const activation = isDeberta(config) ? 'com.microsoft.Gelu' : 'Tanh';
      return layers.linear(output, graph.apply(activation, [layers.linear(dense, first)]));
    }
  }
}
