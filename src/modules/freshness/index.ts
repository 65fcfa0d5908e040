export { FreshnessModule } from './freshness.module.js';
export { LateReports } from './late-reports.js';
export { REPORT_STALE } from './topics.js';
