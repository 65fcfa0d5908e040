export { RecoveryModule } from './recovery.module.js';
export { IS_HELD } from './retention/old-tasks.scan.js';
