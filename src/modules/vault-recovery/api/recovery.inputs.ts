import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { IsHash, IsIn, IsOptional, IsString } from 'class-validator';
import { ApiField, PageQuery } from '../../../common/api/index.js';
import { OptionalId } from '../../vault/index.js';
import { type Outcome, OUTCOMES, RECOVERY_MODES, type RecoveryMode } from '../import/outcomes.js';

@InputType()
export class StartRecoveryInput {
  @ApiField(() => String, 'Where the reports go: by default, to a new collection.', {
    optional: true,
    values: RECOVERY_MODES,
  })
  @IsOptional()
  @IsIn(RECOVERY_MODES)
  mode?: RecoveryMode | null;

  @OptionalId("Only this project's reports.")
  projectId?: string | null;

  @OptionalId("Only this task's report.")
  taskId?: string | null;
}

@InputType()
export class PromoteRecoveryInput {
  @ApiField(() => String, 'The `sha256` of the preview that is being confirmed.')
  @IsHash('sha256', { message: "$property must be the sha256 of the recovery's preview" })
  previewSha256!: string;
}

@ArgsType()
export class RecoveryItemQuery extends PageQuery {
  @ApiField(() => String, 'Only this outcome.', { optional: true, values: OUTCOMES })
  @IsOptional()
  @IsIn(OUTCOMES)
  outcome?: Outcome | null;
}

@ArgsType()
export class RecoveryItemArgs extends RecoveryItemQuery {
  @ApiField(() => ID, 'The recovery.')
  @IsString()
  recoveryId!: string;
}

@ArgsType()
export class RecoveredReportQuery extends PageQuery {
  @OptionalId('Only the collection that this recovery made.')
  recoveryId?: string | null;

  @OptionalId("Only this task's.")
  taskId?: string | null;
}
