/**
 * Classifies tasks against the service level objectives, keeps the error budgets that can freeze
 * releases, and reports latency and cost. It also serves the Prometheus metrics.
 */
export { ErrorBudgetsService } from './budget/error-budgets.service.js';
export { type Gauges, GaugeSource, type Reading, reading } from './metrics/gauge-source.js';
export { ProcessHealth } from './metrics/process-health.js';
export { SloModule } from './slo.module.js';
