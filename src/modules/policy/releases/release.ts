import type { PolicyBundle } from '../bundle/policy-bundle.js';

export const MODEL_KINDS = ['chat', 'embedding', 'rerank'] as const;

/** `url` has no trailing slash. The key stays in the environment. */
export interface ModelEndpoint {
  url: string;
  model: string;
}

/** Some models were trained to tell questions from documents by a prefix. */
export interface EmbeddingEndpoint extends ModelEndpoint {
  queryPrefix?: string;
  documentPrefix?: string;
}

export interface ModelConfiguration {
  chat: ModelEndpoint | null;
  embedding: EmbeddingEndpoint | null;
  rerank: ModelEndpoint | null;
}

export interface ReleasePin {
  releaseId: string;
  policyBundleId: string;
}

/** Immutable. Whether it was rolled back is read live, never from here. */
export interface Release extends ReleasePin {
  bundle: PolicyBundle;
  models: ModelConfiguration;
}

/** An endpoint that `changes` leaves out stays as it is, and one that it sets to null is removed. */
export function overlayModels(
  base: ModelConfiguration,
  {
    chat = base.chat,
    embedding = base.embedding,
    rerank = base.rerank,
  }: Partial<ModelConfiguration>,
): ModelConfiguration {
  return { chat, embedding, rerank };
}

/** A release may name a chat model and still plan without it. */
export function modelsInUse({ bundle, models }: Release): ModelConfiguration {
  return { ...models, chat: bundle.planner === 'auto' ? models.chat : null };
}
