/**
 * Owns the encrypted archive of final reports and the documents that they quote, on disk or S3,
 * with its receipts. It also keeps tombstones, legal holds and revocations (the first two are
 * "notices") there, so that a restored database cannot undo them. `format/` reads and writes a
 * vault with no database.
 */
export { VaultOutageInterceptor } from './api/vault-outage.interceptor.js';
export { OptionalId, RequiredText, VaultListQuery, VaultStepInput } from './api/vault.inputs.js';
export { findBinding } from './binding.js';
export { checkVault } from './doctor-checks.js';
export { batchesOf } from './format/catalogue.js';
export { type Manifest, sourcesOf } from './format/manifest.js';
export { MemberReader } from './format/member-reader.js';
export { tombstoneIdOf } from './format/notices.js';
export type { ProjectVault } from './format/project-vault.js';
export { withdraws } from './format/standing.js';
export { VaultStaging } from './publication/vault-staging.js';
export { ReceiptScrub } from './receipts/receipt-scrub.js';
export {
  hasReceipt,
  RECEIPT_STATES,
  STAGED_REPORTS,
  wasVerifiedAndWithdrawn,
} from './receipts/receipt-subqueries.js';
export { VaultConnection } from './vault-connection.js';
export { VaultReader } from './vault-reader.js';
export { VaultModule } from './vault.module.js';
export { PURGE_DUE } from './withdrawal/blob-purge.js';
export { hasTombstone, HOLDS_IN_FORCE, isWithdrawn } from './withdrawal/conditions.js';
export { DocumentHolds } from './withdrawal/document-holds.js';
export { HeldReportArchiver } from './withdrawal/held-report-archiver.js';
export { NoticeSync } from './withdrawal/notice-sync.js';
export { NoticeLog, noticesInForce } from './withdrawal/notice-log.js';
export { WithdrawnReports } from './withdrawal/withdrawn-reports.js';
