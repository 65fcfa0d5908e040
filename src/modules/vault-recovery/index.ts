export { VaultRecoveryModule } from './vault-recovery.module.js';
export { IS_HELD } from './retention/old-tasks.scan.js';
