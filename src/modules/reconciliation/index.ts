/**
 * Schedules every module's scans and records their findings. It also owns the scans that repair
 * tasks, outbox messages and stored reports.
 */
export { ReconciliationModule } from './reconciliation.module.js';
