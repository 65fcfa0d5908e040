/**
 * Compares stored reports with the live corpus versions, traces what became of each quote, and
 * marks the reports whose cited text has changed or been removed.
 */
export { FreshnessModule } from './freshness.module.js';
export { REPORT_STALE } from './topics.js';
