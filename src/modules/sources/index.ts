// Sources keeps scopes in step with git repositories, websites and S3 buckets. It owns ingestions:
// the background jobs that fetch, parse and publish a sync or a bulk upload.

export { readSourceHealth, SOURCE_STATUSES } from './source-health.js';
export { SourceKey, type SourceKeyHolder } from './source-secrets.js';
export { SourcesModule } from './sources.module.js';
export { SOURCE_FAILED } from './topics.js';
