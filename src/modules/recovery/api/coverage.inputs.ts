import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { Transform } from 'class-transformer';
import { isISO8601, IsString, Length, MinDate } from 'class-validator';
import { ApiField } from '../../../common/api/index.js';
import { OptionalId, Statement } from '../../vault/index.js';

@ArgsType()
export class CoverageQuery {
  @OptionalId('Only this project.')
  projectId?: string | null;
}

@InputType()
export class ExcludeTaskInput {
  @ApiField(() => ID, 'A task that has ended.')
  @IsString()
  @Length(1, 1024)
  taskId!: string;

  @Statement('Why the vault need not have its report.')
  reason!: string;

  @Statement('Who approved that.')
  approver!: string;

  @ApiField(() => Date, 'When it counts as a gap again.')
  @Transform(({ value }: { value: unknown }) =>
    isISO8601(value, { strict: true }) ? new Date(value as string) : value,
  )
  @MinDate(() => new Date(), {
    message: '$property must be a future time, written like 2030-01-31T09:00:00Z',
  })
  expiresAt!: Date;
}
