export { ReconciliationModule } from './reconciliation.module.js';
export { ScanCursors } from './scan-cursors.js';
