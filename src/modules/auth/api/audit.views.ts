import { ID, ObjectType } from '@nestjs/graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';

@ObjectType('AuditEntry')
export class AuditEntryView {
  @ApiField(() => ID, 'The id of the entry.')
  entryId!: string;

  @ApiField(() => ID, 'Null for what concerns the whole instance.', NULLABLE)
  projectId!: string | null;

  @ApiField(() => String, "A principal's subject, or `system`.")
  actor!: string;

  @ApiField(() => String, 'What was done.')
  action!: string;

  @ApiField(() => String, 'The id of what it was done to.')
  resource!: string;

  @ApiField(() => GraphQLJSON, 'Further ids and codes.')
  details!: object;

  @ApiField(() => Date, 'When.')
  recordedAt!: Date;
}

@ObjectType()
export class AuditEntryPage extends PageOf(AuditEntryView) {}
