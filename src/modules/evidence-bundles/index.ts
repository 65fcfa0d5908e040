/**
 * Issues evidence bundles: signed BagIt zips of a task's history, report and cited documents. It
 * also owns the signing keys and the offline verifier in `format/`.
 */
export { EvidenceBundlesModule } from './evidence-bundles.module.js';
