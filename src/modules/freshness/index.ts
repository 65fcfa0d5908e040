export { FreshnessModule } from './freshness.module.js';
