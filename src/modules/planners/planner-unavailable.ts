/** The planner cannot propose now, and the run should go on without it. */
export class PlannerUnavailable extends Error {
  override readonly name = 'PlannerUnavailable';
}
