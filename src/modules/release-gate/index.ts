export { SuiteView } from './api/suite.views.js';
export { SuiteCatalogue } from './suites/suite-catalogue.service.js';
export { ReleaseGateModule } from './release-gate.module.js';
