import type { SloRule } from '../entities/slo-rule.entity.js';

/**
 * All versions of the SLO rule, newest first. The first dates from the epoch, so one always
 * applies.
 */
export class RuleHistory {
  constructor(readonly rules: SloRule[]) {}

  inForceAt(epochMs: number): SloRule {
    return this.find(({ effectiveFrom }) => effectiveFrom.getTime() <= Math.max(epochMs, 0));
  }

  get latest(): SloRule {
    return this.inForceAt(Infinity);
  }

  version(number: number): SloRule {
    return this.find(({ version }) => version === number);
  }

  private find(matches: (rule: SloRule) => boolean): SloRule {
    const rule = this.rules.find(matches);
    if (!rule) throw new Error('A row of slo_rules has been deleted.');
    return rule;
  }
}
