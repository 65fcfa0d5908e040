export type { StaleReportView } from './api/freshness.views.js';
export { FreshnessModule } from './freshness.module.js';
export { FreshnessService } from './freshness.service.js';
export { LateReports } from './late-reports.js';
export { REPORT_STALE, type ReportStale } from './topics.js';
