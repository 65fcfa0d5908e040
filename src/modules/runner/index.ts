export { CommitObserver } from './commit-observer.js';
export { RunRecovery } from './run-recovery.js';
export { RunnerModule } from './runner.module.js';
