import { ArgsType, ID, ObjectType } from '@nestjs/graphql';
import { IsOptional, IsString } from 'class-validator';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, PageOf, PageQuery } from '../../../common/api/index.js';

@ArgsType()
export class AuditQuery extends PageQuery {
  @ApiField(() => String, 'Only this action, such as `key.revoked`.', { optional: true })
  @IsOptional()
  @IsString()
  action?: string | null;

  @ApiField(() => String, 'Only entries about this id.', { optional: true })
  @IsOptional()
  @IsString()
  subject?: string | null;
}

@ObjectType('AuditEntry')
export class AuditEntryView {
  @ApiField(() => ID, 'The id of the entry.')
  entryId!: string;

  @ApiField(() => ID, 'Null for what concerns the whole instance.', { nullable: true })
  projectId!: string | null;

  @ApiField(() => String, "A principal's subject, or `system`.")
  actor!: string;

  @ApiField(() => String, 'What was done.')
  action!: string;

  @ApiField(() => String, 'The id of what it was done to.')
  subject!: string;

  @ApiField(() => GraphQLJSON, 'Further ids and codes.')
  details!: object;

  @ApiField(() => Date, 'When.')
  recordedAt!: Date;
}

@ObjectType()
export class AuditEntryPage extends PageOf(AuditEntryView) {}
