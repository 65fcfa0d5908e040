import type { PolicyBundle } from '../bundle/policy-bundle.js';

export const MODEL_KINDS = ['chat', 'embedding', 'rerank'] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

/** `url` has no trailing slash. The key stays in the environment. */
export interface ModelEndpoint {
  url: string;
  model: string;
}

export type ModelConfiguration = Record<ModelKind, ModelEndpoint | null>;

export interface ReleasePin {
  releaseId: string;
  policyBundleId: string;
}

/** Immutable. Whether it was rolled back is read live, never from here. */
export interface Release extends ReleasePin {
  bundle: PolicyBundle;
  models: ModelConfiguration;
}
