export { RunRecovery } from './run-recovery.js';
export { RunnerModule } from './runner.module.js';
