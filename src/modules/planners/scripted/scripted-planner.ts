import type { Planner, PlannerTurn, Proposal } from '../planner.js';

/**
 * Plays a list of proposals, and abstains when it runs out. Its place in the list is the number
 * of calls already made, so a run that resumes from its journal goes on where the last one stopped.
 */
export class ScriptedPlanner implements Planner {
  readonly name = 'scripted';

  constructor(private readonly script: readonly Proposal[]) {}

  propose({ history }: PlannerTurn): Promise<Proposal> {
    return Promise.resolve(this.script[history.length] ?? { kind: 'report', claims: [] });
  }
}
