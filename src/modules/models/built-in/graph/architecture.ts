import type { Scaling } from './quantise.js';

/** What a model's `config.json` says, in the names of the `transformers` library. */
export interface ModelConfig {
  model_type: string;
  architectures?: string[];
  hidden_act: string;
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  max_position_embeddings: number;
  layer_norm_eps: number;
  pad_token_id?: number;
  id2label?: Record<string, string>;
  position_embedding_type?: string;
  position_biased_input?: boolean;
  position_buckets?: number;
  max_relative_positions?: number;
  pos_att_type?: string | string[];
  share_att_key?: boolean;
  norm_rel_ebd?: string;
  conv_kernel_size?: number;
}

/** Where a family of encoders keeps each weight, and how it counts positions. */
export interface Family {
  /** What the encoder's weights start with in a model that has a head. */
  prefix: string;
  /** The query, key, value and output projections, and the normalisation after them. */
  attention: [string, string, string, string, string];
  positionsFollowPadding: boolean;
  /** The cheapest that keeps the outputs close to those of the unquantised model. */
  scaling: { afterActivation: Scaling; others: Scaling };
  /** The dense layer and the output layer of a classifier. */
  classifier: [string, string];
}

const BERT: Family = {
  prefix: 'bert.',
  attention: ['self.query', 'self.key', 'self.value', 'output.dense', 'output.LayerNorm'],
  positionsFollowPadding: false,
  scaling: { afterActivation: 'sequence', others: 'sequence' },
  classifier: ['bert.pooler.dense', 'classifier'],
};

const ROBERTA: Family = {
  ...BERT,
  prefix: 'roberta.',
  positionsFollowPadding: true,
  classifier: ['classifier.dense', 'classifier.out_proj'],
};

const FAMILIES = new Map<string, Family>([
  ['bert', BERT],
  ['roberta', ROBERTA],
  ['xlm-roberta', ROBERTA],
  [
    'mpnet',
    {
      ...ROBERTA,
      prefix: 'mpnet.',
      scaling: { afterActivation: 'token', others: 'sequence' },
      attention: ['attn.q', 'attn.k', 'attn.v', 'attn.o', 'LayerNorm'],
    },
  ],
  [
    'deberta-v2',
    {
      prefix: 'deberta.',
      attention: [
        'self.query_proj',
        'self.key_proj',
        'self.value_proj',
        'output.dense',
        'output.LayerNorm',
      ],
      positionsFollowPadding: false,
      // With a scale for each token, a probability near one half can be off by more than 0.1.
      scaling: { afterActivation: 'block', others: 'block' },
      classifier: ['pooler.dense', 'classifier'],
    },
  ],
]);

export class UnsupportedModel extends Error {}

/** Throws for a model whose graph would compute something other than its authors' code does. */
export function familyOf(config: ModelConfig): Family {
  const family = FAMILIES.get(config.model_type);
  if (!family) {
    const supported = [...FAMILIES.keys()].join(', ');
    throw new UnsupportedModel(
      `Models of type ${config.model_type} are not supported, only ${supported}.`,
    );
  }
  if (config.hidden_act !== 'gelu') {
    throw new UnsupportedModel(`The activation ${config.hidden_act} is not supported, only gelu.`);
  }
  if ((config.position_embedding_type ?? 'absolute') !== 'absolute') {
    throw new UnsupportedModel(
      `Positions of type ${config.position_embedding_type} are not supported.`,
    );
  }
  if (isDeberta(config) && !isLikeVersion3(config)) {
    throw new UnsupportedModel(
      "Of the DeBERTa models, only those with version 3's attention are supported.",
    );
  }
  return family;
}

export function isDeberta(config: ModelConfig): boolean {
  return config.model_type === 'deberta-v2';
}

function isLikeVersion3(config: ModelConfig): boolean {
  return (
    config.position_biased_input === false &&
    config.share_att_key === true &&
    config.norm_rel_ebd === 'layer_norm' &&
    (config.position_buckets ?? 0) > 0 &&
    (config.max_relative_positions ?? -1) < 1 &&
    !config.conv_kernel_size &&
    ['c2p', 'p2c'].every((kind) => config.pos_att_type?.includes(kind))
  );
}

export type ModelRole = 'embedder' | 'scorer' | 'entailment';

/** What the model's head makes it good for. */
export function roleOf({ architectures = [], id2label = {} }: ModelConfig): ModelRole {
  const name = architectures[0] ?? '';
  if (/For(QuestionAnswering|TokenClassification)$/.test(name)) {
    throw new UnsupportedModel('It labels tokens, and neither embeds nor scores a text.');
  }
  if (!name.endsWith('ForSequenceClassification')) return 'embedder';
  if (Object.keys(id2label).length === 1) return 'scorer';
  if (RELATIONS.every((relation) => labelsOf({ id2label }).includes(relation))) return 'entailment';
  throw new UnsupportedModel(
    'A classifier must give one score, or the three classes of entailment.',
  );
}

const RELATIONS = ['entailment', 'neutral', 'contradiction'] as const;

/** In the order of the model's outputs. */
export function labelsOf({ id2label = {} }: Pick<ModelConfig, 'id2label'>): string[] {
  return Object.values(id2label).map((label) => label.toLowerCase());
}

export function firstPosition(config: ModelConfig): number {
  return familyOf(config).positionsFollowPadding ? (config.pad_token_id ?? 1) + 1 : 0;
}

export function maxTokensOf(config: ModelConfig): number {
  return config.max_position_embeddings - firstPosition(config);
}

/** MPNet's class for the distance from a query to a key: exact when near, logarithmic when far. */
export function mpnetBucket(keyMinusQuery: number): number {
  const distance = Math.abs(keyMinusQuery);
  const bucket =
    distance < 8 ? distance : Math.min(15, 8 + Math.floor(2 * Math.log2(distance / 8)));
  return keyMinusQuery > 0 ? bucket + 16 : bucket;
}

/** DeBERTa's row of relative embeddings for the same distance. */
export function debertaBucket(keyMinusQuery: number, config: ModelConfig): number {
  const { position_buckets: span = 0, max_position_embeddings: longest } = config;
  const exact = span / 2;
  const distance = Math.abs(keyMinusQuery);
  const share = Math.log(distance / exact) / Math.log((longest - 1) / exact);
  const bucket = distance <= exact ? distance : exact + Math.ceil(share * (exact - 1));
  return Math.min(2 * span - 1, Math.max(0, span - Math.sign(keyMinusQuery) * bucket));
}
