/**
 * Owns test suites, their evaluations, and replays of past tasks. Its gate takes a release through
 * these and a canary to promotion, and it records every promotion and rollback as a decision.
 */
export { ReleaseGateModule } from './release-gate.module.js';
