import { Float, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, PageOf } from '../../../common/api/index.js';
import { RULE_DESCRIPTIONS } from './slo-rule.inputs.js';

@ObjectType('SloRule')
export class SloRuleView {
  @ApiField(() => Int, 'Counts up from 1.')
  version!: number;

  @ApiField(() => Date, 'It judges the tasks made from then until the next rule.')
  effectiveFrom!: Date;

  @ApiField(() => String, 'Who added it.')
  createdBy!: string;

  @ApiField(() => Float, RULE_DESCRIPTIONS.actionableTarget)
  actionableTarget!: number;

  @ApiField(() => Int, RULE_DESCRIPTIONS.actionableWithinSeconds)
  actionableWithinSeconds!: number;

  @ApiField(() => Float, RULE_DESCRIPTIONS.autonomousTarget)
  autonomousTarget!: number;

  @ApiField(() => Int, RULE_DESCRIPTIONS.autonomousWithinSeconds)
  autonomousWithinSeconds!: number;

  @ApiField(() => [String], RULE_DESCRIPTIONS.excludedCodes)
  excludedCodes!: string[];

  @ApiField(() => Int, RULE_DESCRIPTIONS.windowDays)
  windowDays!: number;

  @ApiField(() => Float, RULE_DESCRIPTIONS.fastBurnRate)
  fastBurnRate!: number;

  @ApiField(() => Int, RULE_DESCRIPTIONS.minimumBadTasks)
  minimumBadTasks!: number;
}

@ObjectType()
export class SloRulePage extends PageOf(SloRuleView) {}
