export { FreshnessModule } from './freshness.module.js';
export { REPORT_STALE } from './topics.js';
