export { readSourceHealth, SOURCE_STATUSES } from './source-health.js';
export { SourceKey, type SourceKeyHolder } from './source-secrets.js';
export { SourcesModule } from './sources.module.js';
export { SOURCE_FAILED } from './topics.js';
