import { ArgsType, Float, ID, InputType, Int } from '@nestjs/graphql';
import { IsIn, IsInt, IsOptional, Matches, Max, Min } from 'class-validator';
import { ApiField, Nested, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { DECISION_STATUSES, type DecisionStatus } from '../entities/decision.entity.js';
import { type BuildTests, DEFAULT_TERMS } from '../gate/promotion-terms.js';
import { OptionalNumber, OptionalText, OptionalInt } from './validators.js';

const { canaryPercent, canaryTasks, canarySeconds, maxRatio } = DEFAULT_TERMS;
const RATIO = `times that of the active release. By default ${maxRatio}, unless it adds a model.`;
const MAX_TESTS = 10_000_000;

@InputType()
export class BuildTestsInput implements BuildTests {
  @ApiField(() => Int, 'Tests that ran.')
  @IsInt()
  @Min(0)
  @Max(MAX_TESTS)
  total!: number;

  @ApiField(() => Int, 'Those that failed.')
  @IsInt()
  @Min(0)
  @Max(MAX_TESTS)
  failed!: number;
}

@InputType('PromoteReleaseInput')
export class PromotionInput {
  @ApiField(() => ID, 'Refuse with 409 unless this is the active release.', OPTIONAL)
  @OptionalText(100)
  expectedActiveReleaseId?: string | null;

  @ApiField(
    () => Int,
    `Of new tasks: up to 50, by default ${canaryPercent}. 0 skips the canary.`,
    OPTIONAL,
  )
  @OptionalInt(0, 50)
  canaryPercent?: number | null;

  @ApiField(() => Int, `Tasks that the canary must serve, by default ${canaryTasks}.`, OPTIONAL)
  @OptionalInt(1, 5000)
  canaryTasks?: number | null;

  @ApiField(() => Int, `The time that it has for them, by default ${canarySeconds}.`, OPTIONAL)
  @OptionalInt(1, 30 * 86_400)
  canarySeconds?: number | null;

  @ApiField(() => Float, `Its median time may be this many ${RATIO}`, OPTIONAL)
  @OptionalNumber(1, 1e6)
  maxLatencyRatio?: number | null;

  @ApiField(() => Float, `Its mean cost may be this many ${RATIO}`, OPTIONAL)
  @OptionalNumber(1, 1e6)
  maxCostRatio?: number | null;

  @Nested(BuildTestsInput, "The result of your build's own tests.")
  buildTests?: BuildTestsInput | null;

  @ApiField(() => String, 'Why it may pass an error-budget freeze. It is recorded.', OPTIONAL)
  @OptionalText(1000)
  @Matches(/\S/, { message: '$property must give a reason' })
  freezeOverride?: string | null;
}

@InputType('RollBackReleaseInput')
export class RollbackInput {
  @ApiField(() => String, 'Recorded with the decision.', OPTIONAL)
  @OptionalText(1000)
  reason?: string | null;
}

@ArgsType()
export class DecisionQuery extends PageQuery {
  @ApiField(() => ID, 'Only the decisions on this release.', OPTIONAL)
  @OptionalText(100)
  releaseId?: string | null;

  @ApiField(() => String, 'Only those with this status.', {
    optional: true,
    values: DECISION_STATUSES,
  })
  @IsOptional()
  @IsIn(DECISION_STATUSES)
  status?: DecisionStatus | null;
}
