import { Float, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, PageOf } from '../../../common/api/index.js';
import { TERMS } from './slo-rule.inputs.js';

@ObjectType('SloRule')
export class SloRuleView {
  @ApiField(() => Int, 'Counts up from 1.')
  version!: number;

  @ApiField(() => Date, 'It judges the tasks made from then until the next rule.')
  effectiveFrom!: Date;

  @ApiField(() => String, 'Who added it.')
  createdBy!: string;

  @ApiField(() => Float, TERMS.actionableTarget)
  actionableTarget!: number;

  @ApiField(() => Int, TERMS.actionableWithinSeconds)
  actionableWithinSeconds!: number;

  @ApiField(() => Float, TERMS.autonomousTarget)
  autonomousTarget!: number;

  @ApiField(() => Int, TERMS.autonomousWithinSeconds)
  autonomousWithinSeconds!: number;

  @ApiField(() => [String], TERMS.excludedCodes)
  excludedCodes!: string[];

  @ApiField(() => Int, TERMS.windowDays)
  windowDays!: number;

  @ApiField(() => Float, TERMS.fastBurnRate)
  fastBurnRate!: number;

  @ApiField(() => Int, TERMS.minimumBadTasks)
  minimumBadTasks!: number;
}

@ObjectType()
export class SloRulePage extends PageOf(SloRuleView) {}
