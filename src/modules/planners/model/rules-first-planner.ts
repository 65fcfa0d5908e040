import type { Planner, PlannerTurn, Proposal } from '../planner.js';

/** A verdict by rule is repeatable and free, so the model judges only what the rules cannot. */
export class RulesFirstPlanner implements Planner {
  readonly name: string;

  constructor(
    private readonly rules: Planner,
    private readonly model: Planner,
  ) {
    this.name = `${rules.name}+${model.name}`;
  }

  async propose(turn: PlannerTurn): Promise<Proposal> {
    const byRules = await this.rules.propose(turn);
    const undecided = byRules.kind === 'report' && byRules.verdict === 'not_enough_evidence';
    return undecided ? this.model.propose(turn) : byRules;
  }
}
