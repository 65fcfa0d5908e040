export { ReleaseGateModule } from './release-gate.module.js';
