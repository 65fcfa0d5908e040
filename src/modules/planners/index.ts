export { PlannersModule } from './planners.module.js';
export * from './planner.js';
