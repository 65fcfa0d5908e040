import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { IsString, Length, MinDate } from 'class-validator';
import { ApiField, IsTime } from '../../../common/api/index.js';
import { OptionalId, RequiredText } from '../../vault/index.js';

@ArgsType()
export class CoverageQuery {
  @OptionalId('Only this project.')
  projectId?: string | null;
}

@InputType('CreateVaultExclusionInput')
export class ExcludeTaskInput {
  @ApiField(() => ID, 'A task that has ended.')
  @IsString()
  @Length(1, 1024)
  taskId!: string;

  @RequiredText('Why the vault need not have its report.')
  reason!: string;

  @RequiredText('Who approved that.')
  approver!: string;

  @ApiField(() => Date, 'When it counts as a gap again.')
  @IsTime()
  @MinDate(() => new Date(), {
    message: '$property must be in the future',
  })
  expiresAt!: Date;
}
