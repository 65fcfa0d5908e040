export { ErrorBudgets } from './budget/error-budgets.service.js';
export { type Gauges, GaugeSource, type Reading, reading } from './metrics/gauge-source.js';
export { ProcessHealth } from './metrics/process-health.js';
export { SloModule } from './slo.module.js';
