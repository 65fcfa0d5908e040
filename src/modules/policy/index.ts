// Owns policy bundles and releases: the immutable rules and models that a task runs under. Its gate
// decides each tool call against the bundle's registry, grants and budgets.
export { checkBundle } from './bundle/check-bundle.js';
export type { HttpTool } from './bundle/http-tool.js';
export { schemaViolation } from './bundle/json-schema.js';
export { PolicyBundle, type Degradation } from './bundle/policy-bundle.js';
export {
  addSpend,
  budgetStatus,
  NOTHING_SPENT,
  priceOf,
  priceOfSearch,
  type SearchUsage,
  type Spend,
} from './gate/budget.js';
export type { Exposure } from './gate/data-flow.js';
export { grantedTools, granteeOf, isGranted, type Grantee } from './gate/grants.js';
export { decideCall, type GateDecision } from './gate/policy-gate.js';
export { findTool, toolsOf, type Tool } from './gate/tool-registry.js';
export { PolicyModule } from './policy.module.js';
export { DEFAULT_MODELS } from './releases/default-models.js';
export { parseModelName } from './releases/model-names.js';
export { type Language, languageOf } from './releases/language.js';
export * from './releases/model-choice.js';
export { ModelPinner, RankerSource } from './releases/model-config-builder.js';
export { ModelSettings } from './releases/model.settings.js';
export {
  type AssignedModel,
  type BuiltInModel,
  type BuiltInRole,
  MODEL_KINDS,
  type ModelConfiguration,
  type ModelEndpoint,
  modelsInUse,
  type Release,
  type ReleasePin,
  storedModels,
  withoutBuiltIn,
} from './releases/release.js';
export { isRelease, releaseInForce, ReleaseRepository } from './releases/release.repository.js';
export { ReleaseView } from './api/release.views.js';
export { ReleaseCatalogue } from './releases/release-catalogue.service.js';
export { RELEASE_CHANGED } from './releases/release-changed.js';
export { ReleaseSwitch, type Rollback } from './releases/release-switch.js';
export { ReleaseUpgrade } from './releases/release-upgrade.js';
export { APPLY_SETTINGS_COMMAND } from './releases/settings-drift-check.js';
export {
  DecisionSource,
  type DecisionSummary,
  RELEASE_DECIDED,
  type ReleaseDecided,
} from './releases/release-decision.js';
