/**
 * Imports reports from the vault through a quarantine, measures and backfills the vault's coverage,
 * and removes old tasks whose reports the vault holds.
 */
export { VaultRecoveryModule } from './vault-recovery.module.js';
export { IS_HELD } from './retention/is-held.js';
