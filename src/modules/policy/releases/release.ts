import type { PolicyBundle } from '../bundle/policy-bundle.js';

/** The kinds of model server. */
export const MODEL_KINDS = ['chat', 'rewrite', 'embedding', 'rerank'] as const;
export const BUILT_IN_ROLES = ['embedder', 'scorer', 'entailment'] as const;
export const MODEL_LANGUAGES = ['any', 'en'] as const;

export type BuiltInRole = (typeof BUILT_IN_ROLES)[number];

/** `url` has no trailing slash. The key stays in the environment. */
export interface ModelEndpoint {
  url: string;
  model: string;
}

/** Some models were trained to tell questions from documents by a prefix. */
export interface Prefixes {
  queryPrefix?: string;
  documentPrefix?: string;
}

export type EmbeddingEndpoint = ModelEndpoint & Prefixes;

/** A model that runs inside the service. */
export interface BuiltInModel {
  /** Its repository on the hub, as `publisher/name`. */
  model: string;
  /** A commit of that repository. */
  revision: string;
  /** The hash of the weights. */
  sha256: string;
}

/** A built-in model with its job in a release. A role has at most one model for each language. */
export interface AssignedModel extends BuiltInModel, Prefixes {
  role: BuiltInRole;
  language: (typeof MODEL_LANGUAGES)[number];
}

export interface ModelServers {
  chat: ModelEndpoint | null;
  rewrite: ModelEndpoint | null;
  embedding: EmbeddingEndpoint | null;
  rerank: ModelEndpoint | null;
}

export interface ModelConfiguration extends ModelServers {
  builtIn: readonly AssignedModel[];
  /** The version of the ranker's weights. Footnote 0.1.0 did not record it. */
  ranker: string | null;
}

export interface ReleasePin {
  releaseId: string;
  policyBundleId: string;
}

/**
 * An immutable pair of a policy bundle and models. Whether it was rolled back must be read from the
 * database.
 */
export interface Release extends ReleasePin {
  bundle: PolicyBundle;
  models: ModelConfiguration;
}

export const NO_MODELS: ModelConfiguration = {
  chat: null,
  rewrite: null,
  embedding: null,
  rerank: null,
  builtIn: [],
  ranker: null,
};

/**
 * The stored form of the models. Rows from 0.1.0 have only `chat`, `embedding` and `rerank`.
 */
export type StoredModels = Pick<ModelConfiguration, 'chat' | 'embedding' | 'rerank'> &
  Partial<ModelConfiguration>;

/** Leaves out the newer fields that are not set, so that an old release keeps its hash. */
export function storedModels(models: ModelConfiguration): StoredModels {
  const { rewrite, builtIn, ranker, ...original } = models;
  return {
    ...original,
    ...(rewrite && { rewrite }),
    ...(builtIn.length > 0 && { builtIn }),
    ...(ranker && { ranker }),
  };
}

export function withoutBuiltIn(release: Release): Release {
  return { ...release, models: { ...release.models, builtIn: [] } };
}

/** A release may name a chat model and still plan without it. */
export function modelsInUse({ bundle, models }: Release): ModelConfiguration {
  return { ...models, chat: bundle.planner === 'auto' ? models.chat : null };
}
