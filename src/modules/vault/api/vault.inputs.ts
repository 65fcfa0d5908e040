import { applyDecorators } from '@nestjs/common';
import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { IsIn, IsOptional, IsString, Length, Matches, MaxLength } from 'class-validator';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { RECEIPT_STATUSES, type ReceiptStatus } from '../entities/receipt.entity.js';

export function OptionalId(description: string): PropertyDecorator {
  const field = ApiField(() => ID, description, OPTIONAL);
  return applyDecorators(field, IsOptional(), IsString(), Length(1, 1024));
}

/** A short text field that may not be blank, such as a reason. */
export function RequiredText(description: string): PropertyDecorator {
  const notBlank = Matches(/\S/, { message: '$property must not be blank' });
  return applyDecorators(
    ApiField(() => String, description),
    IsString(),
    notBlank,
    MaxLength(1000),
  );
}

@ArgsType()
export class VaultListQuery extends PageQuery {
  @OptionalId('Only this project.')
  projectId?: string | null;
}

@ArgsType()
export class ReceiptQuery extends VaultListQuery {
  @ApiField(() => String, 'Only this status.', { optional: true, values: RECEIPT_STATUSES })
  @IsOptional()
  @IsIn(RECEIPT_STATUSES)
  status?: ReceiptStatus | null;
}

@InputType()
export class VaultStepInput {
  @ApiField(() => String, 'The `nextCursor` of the step before.', OPTIONAL)
  @IsOptional()
  @IsString()
  @Length(1, 1024)
  cursor?: string | null;
}

@InputType('PlaceVaultHoldInput')
export class PlaceHoldInput {
  @OptionalId("By default the task's, or else the caller's. Alone, it holds the whole project.")
  projectId?: string | null;

  @OptionalId('Holds one report, and the documents that it quotes.')
  taskId?: string | null;

  @ApiField(() => String, "Holds a scope's documents, and the reports that quote them.", OPTIONAL)
  @IsOptional()
  @IsString()
  @Length(1, 1024)
  scope?: string | null;

  @OptionalId('With `scope`, narrows the hold to one document.')
  documentId?: string | null;

  @RequiredText('Why it is held.')
  reason!: string;
}

@InputType('CreateVaultTombstoneInput')
export class WithdrawReportInput {
  @ApiField(() => ID, 'The task whose report is withdrawn for good.')
  @IsString()
  @Length(1, 1024)
  taskId!: string;

  @OptionalId("By default the task's, or else the caller's.")
  projectId?: string | null;

  @RequiredText('Why it is withdrawn.')
  reason!: string;
}
