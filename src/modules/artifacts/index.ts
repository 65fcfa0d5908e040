export { ClaimView, ReportView } from './api/report.views.js';
export { type ProjectReport, ArtifactStore } from './artifact-store.js';
export {
  documentsQuotedBy,
  isStoredIntact,
  PURGED_REPORTS,
  quotesAnyOf,
  quotesFrom,
} from './artifact-subqueries.js';
export { ArtifactVerifier, type VerifiedArtifact } from './artifact-verifier.js';
export { ArtifactsModule } from './artifacts.module.js';
export { composeReport } from './compose-report.js';
export { InvalidReport } from './report-check.js';
export { distinctDocuments, documentsQuotedIn } from './report-quotes.js';
export {
  type ArtifactRef,
  type AvailableReport,
  type ReportLookup,
  ReportReader,
  unavailable,
} from './report-reader.js';
export type * from './report.js';
export { validateClaims, type Validation } from './validation/validate-claims.js';
