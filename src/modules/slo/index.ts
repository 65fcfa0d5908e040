export { ErrorBudgetView } from './api/error-budget.views.js';
export { ErrorBudgets } from './budget/error-budgets.service.js';
export { SloModule } from './slo.module.js';
