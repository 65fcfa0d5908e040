export { EvidenceBundlesModule } from './evidence-bundles.module.js';
