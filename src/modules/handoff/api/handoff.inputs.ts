import { ArgsType, ID, InputType, Int } from '@nestjs/graphql';
import { IsIn, IsInt, IsOptional, IsString, Length } from 'class-validator';
import { ApiField, Flag, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import {
  type Decision,
  DECISIONS,
  EFFECT_OUTCOMES,
  type EffectOutcome,
  HANDOFF_STATUSES,
  type HandoffStatus,
} from '../handoff-rules.js';

@InputType('DecideHandoffInput')
export class DecisionInput {
  @ApiField(() => String, "One of the handoff's `allowedDecisions`.", { values: DECISIONS })
  @IsIn(DECISIONS)
  decision!: Decision;

  @ApiField(() => Int, "The handoff's `stateVersion`. Needed unless `If-Match` gives it.", OPTIONAL)
  @IsOptional()
  @IsInt()
  expectedVersion?: number | null;

  @ApiField(
    () => String,
    'What became of an unknown effect. Needed to approve recovery from one.',
    {
      optional: true,
      values: EFFECT_OUTCOMES,
    },
  )
  @IsOptional()
  @IsIn(EFFECT_OUTCOMES)
  effectOutcome?: EffectOutcome | null;

  @ApiField(
    () => String,
    'Why. With `request_more_evidence`, the next run also searches for it.',
    OPTIONAL,
  )
  @IsOptional()
  @IsString()
  @Length(1, 1000)
  comment?: string | null;

  @Flag('With `reject`, lets the asker read the comment.')
  shareComment?: boolean | null;
}

@ArgsType()
export class HandoffQuery extends PageQuery {
  @ApiField(() => String, 'Only handoffs with this status.', {
    optional: true,
    values: HANDOFF_STATUSES,
  })
  @IsOptional()
  @IsIn(HANDOFF_STATUSES)
  status?: HandoffStatus | null;

  @ApiField(() => ID, 'Only those of this task.', OPTIONAL)
  @IsOptional()
  @IsString()
  taskId?: string | null;

  @ApiField(() => String, 'Only those with this owner.', OPTIONAL)
  @IsOptional()
  @IsString()
  owner?: string | null;
}
