export { checkVault, type VaultCheck } from './checks.js';
export { VaultStaging } from './publication/vault-staging.js';
export { VaultReader } from './vault-reader.js';
export { VaultModule } from './vault.module.js';
export { hasTombstone } from './withdrawal/notice-log.js';
export { DocumentHolds } from './withdrawal/document-holds.js';
