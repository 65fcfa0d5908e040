export type { HttpTool } from './bundle/http-tool.js';
export { PolicyBundle, type Degradation } from './bundle/policy-bundle.js';
export { PolicyModule } from './policy.module.js';
export { ModelSettings } from './releases/model.settings.js';
export type {
  EmbeddingEndpoint,
  ModelConfiguration,
  ModelEndpoint,
  Release,
  ReleasePin,
} from './releases/release.js';
export { Releases, releaseInForce, type ReleasePointers } from './releases/releases.js';
